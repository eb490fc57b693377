// Says when the phone is out of touch, and what is unsent or held. On the play screen that takes
// the place of the news, beneath the totals.

import { app, outbox, told } from "../screen/context.js";
import { closest, find, findAll } from "../screen/elements.js";
import { ignoreReminder, leftBehind } from "./reminder.js";
import { DOUBLE_TAP_MS } from "../outbox/mistaps.js";
import { canEdit } from "../outbox/held.js";
import { heldActions, sender, undoing } from "../screen/actions.js";

const SLOW_MS = 800;

const status = find(document, "#status", HTMLElement);
const parts = findAll(status, ":scope > *", HTMLElement);
const [, held, unsent, note, reminder] = parts;
/** @type {number | undefined} */
let slowTimer;
let slow = false;
/** @type {string | null} */
let awayWords = null;
let missedScreen = false;
/** @type {{ shown: string, lines: number } | null} */
let lastShape = null;

/**
 * Puts words in a part of the strip, or hides it if there are none.
 * @param {string} selector
 * @param {string | false | null} words
 */
function say(selector, words) {
  const element = find(status, selector, HTMLElement);
  if (element.textContent !== (words || "")) element.textContent = words || "";
  element.hidden = !words;
}

export const isOutOfTouch = () => Boolean(awayWords);
/** Whether taps have been unsent for long enough to be noticed. */
export const isWaiting = () =>
  outbox.all().length > 0 && Boolean(slow || sender.obstacle() || outbox.held() || isOutOfTouch());

/** @param {string | null} words */
export function outOfTouch(words) {
  awayWords = words;
  missedScreen &&= Boolean(words);
  drawStatus();
}

/** @param {HeldTap | null} tap */
function drawHeld(tap) {
  held.hidden = !tap;
  if (!tap) return;
  const { why, anyway, asked, clashes, open } = tap.held;
  say("#held b", `${tap.discard ? "Not discarded" : "Held"}: ${tap.says}.`);
  say("#held span", open && !asked ? "Change it, and send it again." : why);
  say("#held small", !open && anyway && `Recorded anyway, it would be: ${anyway}.`);
  say("[value=edit]", !open && canEdit(tap) && "Edit");
  say(
    "[value=again]",
    !tap.discard &&
      (asked ? "Answer" : !open && (clashes ? anyway && "Record anyway" : "Try again")),
  );
  say("[value=discard]", tap.discard ? "OK" : "Discard");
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
    : isOutOfTouch()
      ? ""
      : (sender.obstacle() ?? "");
  say("#unsent p", `${taps.length} unsent. ${why}`);
  const meant = taps.filter((tap) => !tap.discard).length;
  say("[value=first]", heldActions.remedy() && "Send it first");
  say("[value=last]", meant > 0 && (meant > 1 ? "Discard last" : "Discard"));
}

/** @param {ReturnType<typeof leftBehind>} left */
function drawReminder(left) {
  reminder.hidden = !left;
  if (!left) return;
  const place = left.url.includes("/g/") ? "group" : "table";
  say(
    "#elsewhere span",
    `Unsent at another ${place}: ${left.taps.map(({ says }) => says).join("; ")}`,
  );
  find(reminder, "a", HTMLAnchorElement).href = left.url;
}

/**
 * What comes or goes in the strip may cover a control, or move it, under a finger that is on its
 * way.
 * @param {boolean} keepsItsSize
 * @param {string | undefined} leftAt
 */
function warnOfChange(keepsItsSize, leftAt) {
  const lines = isWaiting() ? outbox.all().filter((tap) => !tap.held).length : 0;
  const shown = String([isOutOfTouch(), outbox.held()?.id, told.get().length, lines > 0, leftAt]);
  const before = lastShape;
  lastShape = { shown, lines };
  if (before && (before.shown !== shown || (before.lines !== lines && !keepsItsSize))) {
    app.dispatchEvent(new Event("statusmoving"));
  }
}

function drawStatus() {
  if (!outbox.all().length) {
    clearTimeout(slowTimer);
    [slowTimer, slow] = [undefined, false];
  } else {
    slowTimer ??= setTimeout(() => {
      slow = true;
      drawStatus();
    }, SLOW_MS);
  }
  const [slot, left] = [document.getElementById("status-place"), leftBehind()];
  warnOfChange(Boolean(slot) && !outbox.held(), left?.url);
  say(
    "#out-of-touch",
    awayWords && (missedScreen ? `${awayWords} That screen has to wait.` : awayWords),
  );
  drawHeld(outbox.held());
  drawUnsent(outbox.all().filter((tap) => !tap.held));
  drawReminder(left);
  note.hidden = !told.get().length;
  say("#told span", told.get().join(" "));
  if (status.parentElement !== (slot ?? document.body)) (slot ?? document.body).append(status);
  slot?.classList.toggle(
    "taken",
    parts.some((part) => !part.hidden),
  );
  slot?.classList.toggle("pressing", !held.hidden);
  app.dispatchEvent(new Event("statuschanged"));
}

/** @type {Record<string, ((tap: HeldTap) => unknown) | undefined>} */
const forHeld = {
  edit: heldActions.edit,
  again: heldActions.sendAgain,
  discard: heldActions.discard,
  first: heldActions.sendFirst,
};
/** @type {Record<string, (() => void) | undefined>} */
const forAny = { last: undoing.takeBackLast, ok: () => told.set([]), ignore: ignoreReminder };
let lastPress = -Infinity;

status.addEventListener("click", ({ target, timeStamp, detail }) => {
  const button = closest(target, "button", HTMLButtonElement);
  // The second half of a double tap would fall on the next tap in line.
  if (!button || (detail && timeStamp - lastPress < DOUBLE_TAP_MS)) return;
  lastPress = timeStamp;
  const tap = outbox.held();
  if (tap) forHeld[button.value]?.(tap);
  forAny[button.value]?.();
  drawStatus();
});
// Playing again, and whatever else is not kept in the outbox, is not sent a second time.
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  app.addEventListener(name, ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.matches("form[method=post]")) {
      told.set(["No answer came. Tap it again once you are in touch."]);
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
