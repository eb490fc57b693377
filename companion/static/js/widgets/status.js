// The status strip: connection problems, unsent taps, and messages.

import { DOUBLE_TAP_MS } from "../outbox/mistaps.js";
import { heldActions, sender, undoStack } from "../screen/actions.js";
import { app, clock, messages, outbox, questionDialog } from "../screen/context.js";
import { closest, find, findAll } from "../screen/elements.js";
import { onHeldTap } from "./question.js";
import { ignoreReminder, outboxToRemindOf } from "./reminder.js";

const SLOW_MS = 800;
const GOOD_NEWS_MS = 4000;

const status = find(document, "#status", HTMLElement);
const sections = findAll(status, ":scope > *", HTMLElement);
const [, unsent, messageBox, reminder] = sections;
/** @type {number | undefined} */
let slowTimer;
let isSlow = false;
/** @type {string | null} */
let connectionProblem = null;
let missedScreen = false;
/** A confirmation, which goes by itself and is never stored. */
let goodNews = "";
/** Whether the messages have been shown while the page was in view. */
let wasSeen = false;
let cancelForgetting = () => {};
/** @type {{ shown: string, lines: number } | null} */
let lastLayout = null;

/**
 * Sets the text of an element of the strip, and hides the element if there is none.
 * @param {string} selector
 * @param {string | false | null} text
 */
function setText(selector, text) {
  const element = find(status, selector, HTMLElement);
  if (element.textContent !== (text || "")) element.textContent = text || "";
  element.hidden = !text;
}

export const isDisconnected = () => Boolean(connectionProblem);
/** Whether taps have been unsent for long enough to show them. */
export const isWaiting = () =>
  outbox.all().length > 0 &&
  Boolean(isSlow || sender.retryReason() || outbox.held() || isDisconnected());

/** @param {string | null} text */
export function showConnectionProblem(text) {
  connectionProblem = text;
  missedScreen &&= Boolean(text);
  drawStatus();
}

/** @param {Tap[]} taps */
function whatIsSafe(taps) {
  if (!taps.every((tap) => tap.ends)) return "What you entered is";
  return taps.length === 1 ? "1 hand is" : `${taps.length} hands are`;
}

/** @param {HeldTap} tap */
function whyHeld({ held, discard }) {
  const [behind, state] = [outbox.all().length - 1, discard ? "Not deleted yet" : "Not saved yet"];
  const start = behind ? `${state}, with ${behind} more behind it.` : `${state}.`;
  return held.open ? "Change it, and save it again." : `${start} ${held.why}`;
}

/** Why taps cannot be sent, and whether a screen that was asked for could not be fetched. */
const whyCutOff = () =>
  connectionProblem && missedScreen
    ? `${connectionProblem} That screen has to wait.`
    : connectionProblem;

function drawUnsent() {
  const held = outbox.held();
  const taps = outbox.all().filter((tap) => tap.held || !(tap.discard && tap.doubt));
  unsent.hidden = !taps.length || !isWaiting();
  unsent.classList.toggle("stopped", Boolean(held));
  const lines = taps.map((tap) => (tap.discard ? `Deleting: ${tap.says}` : tap.says));
  const list = find(unsent, "ul", HTMLElement);
  if (!held) lines.reverse(); // Only the first may fit, so it is the one that the buttons act on.
  if (list.dataset.lines !== lines.join("\n")) {
    list.dataset.lines = lines.join("\n");
    list.replaceChildren(
      ...lines.map((line) => Object.assign(document.createElement("li"), { textContent: line })),
    );
  }
  const why = whyCutOff() ?? sender.retryReason() ?? "";
  setText(
    "#unsent p",
    (held ? whyHeld(held) : `${why} ${whatIsSafe(taps)} safe on this phone.`).trim(),
  );
  const count = outbox.unsent().length;
  const isFixed = Boolean(heldActions.fixingTap());
  setText("[value=first]", isFixed && "Send newest first");
  setText(
    "[value=check]",
    held && !held.held.open && !isFixed && (held.held.question ? "Check it" : "Try again"),
  );
  setText("[value=discard]", held && (held.discard ? "Keep it" : "Delete it"));
  setText("[value=last]", !held && count > 0 && (count > 1 ? "Delete last" : "Delete it"));
}

/** @param {ReturnType<typeof outboxToRemindOf>} other */
function drawReminder(other) {
  reminder.hidden = !other;
  if (!other) return;
  const place = other.url.includes("/g/") ? "group" : "game";
  setText(
    "#elsewhere span",
    `Not sent yet, in another ${place}: ${other.taps.map(({ says }) => says).join("; ")}`,
  );
  find(reminder, "a", HTMLAnchorElement).href = other.url;
}

/**
 * Fires `statusmoving` if the strip is about to cover or move a button.
 * @param {boolean} keepsItsSize
 * @param {string | undefined} otherUrl
 */
function announceMovement(keepsItsSize, otherUrl) {
  const lines = isWaiting() ? outbox.all().length : 0;
  const shown = String([
    isDisconnected(),
    outbox.held()?.id,
    messages.get().length + goodNews.length,
    lines > 0,
    otherUrl,
  ]);
  const before = lastLayout;
  lastLayout = { shown, lines };
  if (before && (before.shown !== shown || (before.lines !== lines && !keepsItsSize))) {
    app.dispatchEvent(new Event("statusmoving"));
  }
}

function drawStatus() {
  if (!outbox.all().length) {
    clearTimeout(slowTimer);
    [slowTimer, isSlow] = [undefined, false];
  } else {
    slowTimer ??= setTimeout(() => {
      isSlow = true;
      drawStatus();
    }, SLOW_MS);
  }
  const isCutOff = Boolean(connectionProblem ?? sender.retryReason());
  app.toggleAttribute("data-cut-off", isCutOff);
  if (isCutOff) undoStack.returnDoubtful();
  const [slot, other] = [document.getElementById("status-place"), outboxToRemindOf()];
  if (!questionDialog.open) announceMovement(Boolean(slot), other?.url);
  setText("#out-of-touch", whyCutOff());
  drawUnsent();
  drawReminder(other);
  const told = [...messages.get(), goodNews].join(" ").trim();
  messageBox.hidden = !told;
  wasSeen = Boolean(told) && (wasSeen || !document.hidden);
  setText("#told span", told);
  setText("[value=ok]", messages.get().length > 0 && "OK");
  const place = questionDialog.open
    ? find(questionDialog, "header", HTMLElement)
    : (slot ?? document.body);
  if (status.parentElement !== place) place.append(status);
  slot?.classList.toggle(
    "taken",
    sections.some((section) => !section.hidden),
  );
  // A button that sticks to the bottom of a page stays above the strip.
  document.body.style.setProperty("--status-height", `${slot ? 0 : status.offsetHeight}px`);
  app.dispatchEvent(new Event("statuschanged"));
}

/** @type {Record<string, ((tap: HeldTap) => unknown) | undefined>} */
const heldButtons = {
  check: heldActions.check,
  discard: heldActions.discard,
  first: heldActions.sendFirst,
};
/** @type {Record<string, (() => void) | undefined>} */
const otherButtons = {
  last: undoStack.discardLast,
  ok: () => messages.set([]),
  ignore: ignoreReminder,
};
let lastPress = -Infinity;

status.addEventListener("click", ({ target, timeStamp, detail }) => {
  const button = closest(target, "button", HTMLButtonElement);
  // A double tap would also act on the next tap in the queue.
  if (!button || (detail && timeStamp - lastPress < DOUBLE_TAP_MS)) return;
  lastPress = timeStamp;
  onHeldTap((tap) => heldButtons[button.value]?.(tap));
  otherButtons[button.value]?.();
  drawStatus();
});
// Forms that bypass the outbox, such as Play again, are not retried.
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  app.addEventListener(name, ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.matches("form[method=post]")) {
      messages.set(["No answer came. Tap it again once there is a connection."]);
    }
    missedScreen = target.matches("a:not([data-mode])");
    drawStatus();
  });
}
app.addEventListener("goodnews", ({ detail }) => {
  /** @param {string} words */
  const show = (words) => ((goodNews = words), drawStatus());
  cancelForgetting();
  cancelForgetting = clock.after(GOOD_NEWS_MS, () => show(""));
  show(detail);
});
// A message is about the screen that it was shown on, so it does not follow the user to another.
function forgetMessages() {
  goodNews = "";
  messages.set([]);
}
app.addEventListener("click", ({ target }) => closest(target, "a", Element) && forgetMessages());
window.addEventListener("pagehide", () => wasSeen && forgetMessages());
outbox.changes.addEventListener("change", drawStatus);
app.addEventListener("screenshown", () => {
  missedScreen = false;
  drawStatus();
});
