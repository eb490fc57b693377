// The status strip: connection problems, held and unsent taps, and messages.

import { canEdit } from "../outbox/held.js";
import { DOUBLE_TAP_MS } from "../outbox/mistaps.js";
import { heldActions, sender, undoStack } from "../screen/actions.js";
import { app, messages, outbox } from "../screen/context.js";
import { closest, find, findAll } from "../screen/elements.js";
import { ignoreReminder, outboxToRemindOf } from "./reminder.js";

const SLOW_MS = 800;

const status = find(document, "#status", HTMLElement);
const sections = findAll(status, ":scope > *", HTMLElement);
const [, held, unsent, messageBox, reminder] = sections;
/** @type {number | undefined} */
let slowTimer;
let isSlow = false;
/** @type {string | null} */
let connectionProblem = null;
let missedScreen = false;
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

/** @param {HeldTap | null} tap */
function drawHeld(tap) {
  held.hidden = !tap;
  if (!tap) return;
  const { why, anyway, asked, clashes, open } = tap.held;
  setText("#held b", `${tap.discard ? "Not discarded" : "Held"}: ${tap.says}.`);
  setText("#held span", open && !asked ? "Change it, and send it again." : why);
  setText("#held small", !open && anyway && `Recorded anyway, it would be: ${anyway}.`);
  setText("[value=edit]", !open && canEdit(tap) && "Edit");
  setText(
    "[value=again]",
    !tap.discard &&
      (asked ? "Answer" : !open && (clashes ? anyway && "Record anyway" : "Try again")),
  );
  setText("[value=discard]", tap.discard ? "OK" : "Discard");
}

/** @param {Tap[]} taps */
function drawUnsent(taps) {
  unsent.hidden = !taps.length || !isWaiting();
  const lines = taps.map((tap) => (tap.discard ? `Discarding: ${tap.says}` : tap.says));
  const list = find(unsent, "ul", HTMLElement);
  if (list.dataset.lines !== lines.join("\n")) {
    list.dataset.lines = lines.join("\n");
    list.replaceChildren(
      ...lines
        .reverse()
        .map((line) => Object.assign(document.createElement("li"), { textContent: line })),
    );
  }
  const why = outbox.held()
    ? "Waiting behind the held one."
    : isDisconnected()
      ? ""
      : (sender.retryReason() ?? "");
  setText("#unsent p", `${taps.length} unsent. ${why}`);
  const unsentCount = taps.filter((tap) => !tap.discard).length;
  setText("[value=first]", heldActions.fixingTap() && "Send it first");
  setText("[value=last]", unsentCount > 0 && (unsentCount > 1 ? "Discard last" : "Discard"));
}

/** @param {ReturnType<typeof outboxToRemindOf>} other */
function drawReminder(other) {
  reminder.hidden = !other;
  if (!other) return;
  const place = other.url.includes("/g/") ? "group" : "table";
  setText(
    "#elsewhere span",
    `Unsent at another ${place}: ${other.taps.map(({ says }) => says).join("; ")}`,
  );
  find(reminder, "a", HTMLAnchorElement).href = other.url;
}

/**
 * Fires `statusmoving` if the strip is about to cover or move a button.
 * @param {boolean} keepsItsSize
 * @param {string | undefined} otherUrl
 */
function announceMovement(keepsItsSize, otherUrl) {
  const lines = isWaiting() ? outbox.all().filter((tap) => !tap.held).length : 0;
  const shown = String([
    isDisconnected(),
    outbox.held()?.id,
    messages.get().length,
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
  const [slot, other] = [document.getElementById("status-place"), outboxToRemindOf()];
  announceMovement(Boolean(slot) && !outbox.held(), other?.url);
  setText(
    "#out-of-touch",
    connectionProblem &&
      (missedScreen ? `${connectionProblem} That screen has to wait.` : connectionProblem),
  );
  drawHeld(outbox.held());
  drawUnsent(outbox.all().filter((tap) => !tap.held));
  drawReminder(other);
  messageBox.hidden = !messages.get().length;
  setText("#told span", messages.get().join(" "));
  if (status.parentElement !== (slot ?? document.body)) (slot ?? document.body).append(status);
  slot?.classList.toggle(
    "taken",
    sections.some((section) => !section.hidden),
  );
  slot?.classList.toggle("pressing", !held.hidden);
  app.dispatchEvent(new Event("statuschanged"));
}

/** @type {Record<string, ((tap: HeldTap) => unknown) | undefined>} */
const heldButtons = {
  edit: heldActions.edit,
  again: heldActions.sendAgain,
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
  const tap = outbox.held();
  if (tap) heldButtons[button.value]?.(tap);
  otherButtons[button.value]?.();
  drawStatus();
});
// Forms that bypass the outbox, such as Play again, are not retried.
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  app.addEventListener(name, ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.matches("form[method=post]")) {
      messages.set(["No answer came. Tap it again once you are in touch."]);
    }
    missedScreen = target.matches("a:not([data-mode])");
    drawStatus();
  });
}
outbox.changes.addEventListener("change", drawStatus);
app.addEventListener("screenshown", () => {
  missedScreen = false;
  drawStatus();
});
