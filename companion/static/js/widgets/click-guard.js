// Tells outbox/aim.js where the buttons are and where each click lands, and stops the clicks that
// it does not allow.

import {
  app,
  clock,
  moment,
  outbox,
  shownScreen as screen,
  told,
  unsettle,
} from "../screen/context.js";
import { closest, findAll } from "../screen/elements.js";
import { createAim } from "../outbox/mistaps.js";
import { makeTap } from "../screen/actions.js";
import { tapOn } from "./tap-forms.js";

/** @type {{ sum: number, from: number | null }} */
let jumps = { sum: 0, from: null };

/**
 * @param {HTMLButtonElement | null} button
 * @returns {button is SubmitButton}
 */
const submits = (button) => button?.type === "submit" && Boolean(button.form);
/** @param {SubmitButton} button */
const placeOf = (button) => `${button.form.id} ${button.name} ${button.value}`;
const openDialog = () => app.querySelector("dialog[open]");

/** @param {SubmitButton} button */
function meaningOf(button) {
  const fixed = findAll(
    button.form,
    "[type=hidden]:not([name=version], [name=csrf_token])",
    HTMLInputElement,
  );
  return [placeOf(button), ...fixed.map(({ value }) => value)].join(" ");
}

const inReach = () =>
  findAll(openDialog() ?? app, "button:not(details:not([open]) *)", HTMLButtonElement)
    .filter(submits)
    .filter((button) => button.offsetParent);

/**
 * How far the owner has scrolled. A change can make the page jump too, but no finger follows that.
 */
const scrolled = () => (jumps.from ?? scrollY) - jumps.sum;

function expectJump() {
  if (jumps.from !== null) return;
  const from = (jumps.from = scrollY);
  queueMicrotask(() => (jumps = { sum: jumps.sum + scrollY - from, from: null }));
}

/** @param {boolean} canTap */
function controlsNow(canTap) {
  expectJump();
  const buttons = inReach().map((button) => ({
    element: button,
    box: button.getBoundingClientRect(),
    meaning: meaningOf(button),
    tap: canTap && "tap" in button.form.dataset ? tapOn(button.form, button) : null,
  }));
  return { buttons, dialog: openDialog(), scrolled: scrolled() };
}

/** @type {(button: SubmitButton) => ClickedButton} */
const clicked = (button) => ({
  element: button,
  place: placeOf(button),
  meaning: meaningOf(button),
  repeats: "repeats" in button.form.dataset,
  onPad: Boolean(button.closest(".panel")),
  placesInReach: new Set(openDialog() ? [] : inReach().map(placeOf)),
});

const aim = createAim({ outbox, told, moment, makeTap, clock, screen, controlsNow, unsettle });

/** @param {MouseEvent} event */
function onClick(event) {
  const button = closest(event.target, "button", HTMLButtonElement);
  const isAllowed = aim.allows({
    x: event.clientX,
    y: event.clientY,
    scrolled: scrolled(),
    byFinger: event.detail > 0,
    button: submits(button) ? clicked(button) : null,
    dialog: openDialog(),
    onStatus: Boolean(closest(event.target, "#status", Element)),
    mayLeave: Boolean(closest(event.target, "a, button:not(.keys *)", Element)),
  });
  if (isAllowed) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

document.addEventListener("click", onClick, { capture: true });
app.addEventListener("screenleaving", ({ detail }) => aim.screenLeaving(detail));
app.addEventListener("screenclosing", () =>
  moment.leave({ byOthers: false, controls: controlsNow(true) }),
);
app.addEventListener("statusmoving", () =>
  moment.leave({ byOthers: true, controls: controlsNow(true) }),
);
