// Gives a tap to the control that its owner aimed at, whatever has come under the finger since.

import { aimedAt, forget, leave, REACTION_MS, surprise, unsettle } from "./moment.js";
import { changed } from "./outbox.js";
import { told } from "./sender.js";
import { app, screen } from "./shown.js";
import { make, tapOn } from "./taps.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 20;

let lastTap = null;
let askedAt = -Infinity;
let jumps = { sum: 0, from: null };

const submits = (button) => button?.type === "submit" && Boolean(button.form);
const place = (button) => `${button.form.id} ${button.name} ${button.value}`;
const openDialog = () => app.querySelector("dialog[open]");

function meaningOf(button) {
  const fixed = [
    ...button.form.querySelectorAll("[type=hidden]:not([name=version], [name=csrf_token])"),
  ];
  return [place(button), ...fixed.map(({ value }) => value)].join(" ");
}

const inReach = () =>
  [...(openDialog() ?? app).querySelectorAll("button:not(details:not([open]) *)")].filter(
    (b) => submits(b) && b.offsetParent,
  );

/** How far the owner has scrolled. A change can make the page jump too, but no finger follows that. */
const scrolled = () => (jumps.from ?? scrollY) - jumps.sum;

function expectJump() {
  if (jumps.from !== null) return;
  jumps.from = scrollY;
  queueMicrotask(() => (jumps = { sum: jumps.sum + scrollY - jumps.from, from: null }));
}

function controlsNow({ canTap = true } = {}) {
  expectJump();
  const buttons = inReach().map((button) => ({
    button,
    box: button.getBoundingClientRect(),
    meaning: meaningOf(button),
    tap: canTap && "tap" in button.form.dataset && tapOn(button.form, button),
  }));
  return { buttons, dialog: openDialog(), scrolled: scrolled() };
}

// On the pads a scorer knows what comes next, and goes on at once. Anywhere else they have to look.
app.addEventListener("screenleaving", ({ detail: { stays, byOthers, asks } }) => {
  const isLooking = !byOthers && (asks || !lastTap?.onPad);
  if (isLooking && lastTap && !lastTap.answeredAt) {
    lastTap.answeredAt = performance.now();
    unsettle();
  }
  if (lastTap && !byOthers) lastTap.redrawnAt ??= performance.now();
  if (stays) leave({ byOthers, controls: byOthers || isLooking ? controlsNow() : null });
  else if (performance.now() - askedAt < REACTION_MS) forget();
  else surprise(controlsNow({ canTap: false })); // The finger may be bound for either screen.
});

app.addEventListener("screenclosing", () => leave({ byOthers: false, controls: controlsNow() }));
app.addEventListener("statusmoving", () => leave({ byOthers: true, controls: controlsNow() }));

/** The control of the screen before that was under this finger, or had the keyboard. */
function meantBy(event, button) {
  const { controls } = aimedAt() ?? {};
  const [x, y] = [event.clientX, event.clientY + scrolled() - controls?.scrolled];
  const isUnder = ({ box }) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  return controls?.buttons.find((old) => (event.detail ? isUnder(old) : old.button === button));
}

// The second half of a double tap would repeat the first, or land on whatever that brought up. But
// another control that was there already is meant, and so is one that is made for tapping again.
function isSecondHalf(event, button) {
  if (!lastTap || !event.detail) return false;
  if (Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) >= DOUBLE_TAP_PX)
    return false;
  if (performance.now() - lastTap.answeredAt < REACTION_MS)
    return (meantBy(event) ?? lastTap).meaning === lastTap.meaning;
  const wasSlow =
    lastTap.redrawnAt - lastTap.at > DOUBLE_TAP_MS &&
    performance.now() - lastTap.redrawnAt < DOUBLE_TAP_MS;
  if (wasSlow && button && !lastTap.others.has(place(button))) return true;
  if (performance.now() - lastTap.at > DOUBLE_TAP_MS) return false;
  if (!button) return true;
  return place(button) === lastTap.place
    ? !("repeats" in button.form.dataset)
    : !lastTap.others.has(place(button));
}

/** Deals with a tap that was aimed at the screen before, unless this one means the same there. */
function wentAstray(event, button) {
  const { controls, byOthers } = aimedAt() ?? {};
  if (!controls || (openDialog() && openDialog() !== controls.dialog)) return false;
  const meant = meantBy(event, button);
  if (meant ? button && meant.meaning === meaningOf(button) : !(button && byOthers)) return false;
  if (!meant?.tap || !screen().dataset.version) {
    told.set(["The screen changed just as you tapped, so nothing was recorded."]);
    changed();
  } else if (byOthers || meant.meaning !== lastTap?.meaning) {
    make(meant.tap);
  }
  return true;
}

document.addEventListener(
  "click",
  (event) => {
    const target = event.target.closest("button");
    const button = submits(target) ? target : null;
    const isRepeat = !event.target.closest("#status") && isSecondHalf(event, button);
    if (isRepeat || wentAstray(event, button)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    askedAt = event.target.closest("a, button:not(.keys *)") ? performance.now() : -Infinity;
    if (button) {
      lastTap = {
        x: event.clientX,
        y: event.clientY,
        at: performance.now(),
        place: place(button),
        meaning: meaningOf(button),
        onPad: Boolean(button.closest(".panel")),
        others: new Set(openDialog() ? [] : inReach().map(place)),
      };
    } else {
      lastTap = null;
    }
  },
  { capture: true },
);
