// Says when the phone is out of touch, and what is unsent or held. On the play screen that takes the
// place of the news, beneath the totals.

import { ignoreReminder, leftBehind } from "./elsewhere.js";
import { canEdit, discard, edit, remedy, sendAgain, sendFirst } from "./held.js";
import * as outbox from "./outbox.js";
import { obstacle, told } from "./sender.js";
import { app } from "./shown.js";
import { takeBackLast } from "./undoing.js";

const SLOW_MS = 800;

const status = document.getElementById("status");
const [away, held, unsent, note, reminder] = status.children;
const buttons = Object.fromEntries(
  [...status.querySelectorAll("button")].map((button) => [button.value, button]),
);
let slowTimer = null;
let slow = false;
let awayWords = null;
let missedScreen = false;
let lastShape = null;

function say(element, words) {
  if (element.textContent !== (words || "")) element.textContent = words || "";
  element.hidden = !words;
}

export const isOutOfTouch = () => Boolean(awayWords);
/** Whether taps have been unsent for long enough to be noticed. */
export const isWaiting = () =>
  outbox.all().length > 0 && Boolean(slow || obstacle || outbox.held() || isOutOfTouch());

export function outOfTouch(words) {
  awayWords = words;
  missedScreen &&= Boolean(words);
  drawStatus();
}

function drawHeld(tap) {
  held.hidden = !tap;
  if (!tap) return;
  const { why, anyway, asked, clashes, open } = tap.held;
  say(held.querySelector("b"), `${tap.discard ? "Not discarded" : "Held"}: ${tap.says}.`);
  say(held.querySelector("span"), open && !asked ? "Change it, and send it again." : why);
  say(held.querySelector("small"), !open && anyway && `Recorded anyway, it would be: ${anyway}.`);
  say(buttons.edit, !open && canEdit(tap) && "Edit");
  say(
    buttons.again,
    !tap.discard &&
      (asked ? "Answer" : !open && (clashes ? anyway && "Record anyway" : "Try again")),
  );
  say(buttons.discard, tap.discard ? "OK" : "Discard");
}

function drawUnsent(taps) {
  unsent.hidden = !taps.length || !isWaiting();
  const lines = taps.map((tap) => (tap.discard ? `Discarding: ${tap.says}` : tap.says));
  const list = unsent.querySelector("ul");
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
      : (obstacle ?? "");
  say(unsent.querySelector("p"), `${taps.length} unsent. ${why}`);
  const meant = taps.filter((tap) => !tap.discard).length;
  say(buttons.first, remedy() && "Send it first");
  say(buttons.last, meant && (meant > 1 ? "Discard last" : "Discard"));
}

function drawReminder(left) {
  reminder.hidden = !left;
  if (!left) return;
  const place = left.url.includes("/g/") ? "group" : "table";
  say(
    reminder.querySelector("span"),
    `Unsent at another ${place}: ${left.taps.map(({ says }) => says).join("; ")}`,
  );
  reminder.querySelector("a").href = left.url;
}

// What comes or goes here may cover a control, or move it, under a finger that is on its way.
function warnOfChange(keepsItsSize, left) {
  const lines = isWaiting() ? outbox.all().filter((tap) => !tap.held).length : 0;
  const parts = [isOutOfTouch(), outbox.held()?.id, told.get().length, lines > 0, left?.url];
  const [before, shape] = [lastShape, { parts: String(parts), lines }];
  lastShape = shape;
  if (before && (before.parts !== shape.parts || (before.lines !== lines && !keepsItsSize))) {
    app.dispatchEvent(new Event("statusmoving"));
  }
}

export function drawStatus() {
  if (!outbox.all().length) {
    clearTimeout(slowTimer);
    [slowTimer, slow] = [null, false];
  } else {
    slowTimer ??= setTimeout(() => drawStatus((slow = true)), SLOW_MS);
  }
  const [slot, left] = [document.getElementById("status-place"), leftBehind()];
  warnOfChange(slot && !outbox.held(), left);
  say(away, awayWords && (missedScreen ? `${awayWords} That screen has to wait.` : awayWords));
  drawHeld(outbox.held());
  drawUnsent(outbox.all().filter((tap) => !tap.held));
  drawReminder(left);
  note.hidden = !told.get().length;
  say(note.querySelector("span"), told.get().join(" "));
  const isEmpty = [...status.children].every((part) => part.hidden);
  if (status.parentElement !== (slot ?? document.body)) (slot ?? document.body).append(status);
  slot?.classList.toggle("taken", !isEmpty);
  slot?.classList.toggle("pressing", !held.hidden);
  app.dispatchEvent(new Event("statuschanged"));
}

let lastPress = -Infinity;

status.addEventListener("click", ({ target, timeStamp, detail }) => {
  const actions = {
    edit,
    again: sendAgain,
    discard,
    first: sendFirst,
    last: takeBackLast,
    ok: () => told.set([]),
    ignore: ignoreReminder,
  };
  // The second half of a double tap would fall on the next tap in line.
  if (!(target.value in actions) || (detail && timeStamp - lastPress < 350)) return;
  lastPress = timeStamp;
  actions[target.value](outbox.held());
  drawStatus();
});
// Playing again, and whatever else is not kept in the outbox, is not sent a second time.
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  app.addEventListener(name, ({ target }) => {
    if (target.matches("form[method=post]"))
      told.set(["No answer came. Tap it again once you are in touch."]);
    missedScreen = target.matches("a:not([data-mode])");
    drawStatus();
  });
}
outbox.changes.addEventListener("change", drawStatus);
app.addEventListener("screenshown", () => drawStatus((missedScreen = false)));
