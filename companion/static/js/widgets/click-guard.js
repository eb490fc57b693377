// Describes buttons and clicks to outbox/mistaps.js, and cancels the clicks that it rejects.

import { createMistapGuard } from "../outbox/mistaps.js";
import { submitTap } from "../screen/actions.js";
import * as context from "../screen/context.js";
import { closest, findAll } from "../screen/elements.js";
import { tapOn } from "./tap-forms.js";

const { app, questionDialog, recentScreens } = context;

/** @type {{ sum: number, from: number | null }} */
let jumps = { sum: 0, from: null };

/**
 * @param {HTMLButtonElement | null} button
 * @returns {button is SubmitButton}
 */
const submits = (button) => button?.type === "submit" && Boolean(button.form);
/** @param {SubmitButton} button */
const idOf = (button) => `${button.form.id} ${button.name} ${button.value}`;
const openDialog = () => app.querySelector("dialog[open]");

/** @param {SubmitButton} button */
function meaningOf(button) {
  const fixed = findAll(
    button.form,
    "[type=hidden]:not([name=version], [name=csrf_token])",
    HTMLInputElement,
  );
  return [idOf(button), ...fixed.map(({ value }) => value)].join(" ");
}

const reachableButtons = () =>
  findAll(
    questionDialog.open ? questionDialog : (openDialog() ?? app),
    "button:not(details:not([open]) *)",
    HTMLButtonElement,
  )
    .filter(submits)
    .filter((button) => button.offsetParent);

/** How far the user has scrolled, not counting jumps caused by a redraw. */
const scrolled = () => (jumps.from ?? scrollY) - jumps.sum;

function expectJump() {
  if (jumps.from !== null) return;
  const from = (jumps.from = scrollY);
  queueMicrotask(() => (jumps = { sum: jumps.sum + scrollY - from, from: null }));
}

/** @param {boolean} withTaps */
function listControls(withTaps) {
  expectJump();
  const buttons = reachableButtons().map((button) => ({
    element: button,
    box: button.getBoundingClientRect(),
    meaning: meaningOf(button),
    tap: withTaps && "tap" in button.form.dataset ? tapOn(button.form, button) : null,
  }));
  return { buttons, dialog: openDialog(), scrolled: scrolled() };
}

/** @type {(button: SubmitButton) => ClickedButton} */
const clicked = (button) => ({
  element: button,
  id: idOf(button),
  meaning: meaningOf(button),
  repeats: "repeats" in button.form.dataset,
  onPad: Boolean(button.closest(".panel")),
  reachableIds: new Set(openDialog() || questionDialog.open ? [] : reachableButtons().map(idOf)),
});

const guard = createMistapGuard({ ...context, submitTap, listControls });

/** @param {MouseEvent} event */
function onClick(event) {
  const button = closest(event.target, "button", HTMLButtonElement);
  const isAllowed = guard.allows({
    x: event.clientX,
    y: event.clientY,
    scrolled: scrolled(),
    byFinger: event.detail > 0,
    button: submits(button) ? clicked(button) : null,
    dialog: openDialog(),
    onQuestion: questionDialog.open,
    onStatus: Boolean(closest(event.target, "#status", Element)),
    mayNavigate: Boolean(closest(event.target, "a, button:not(.keypad *)", Element)),
  });
  if (isAllowed) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

document.addEventListener("click", onClick, { capture: true });
app.addEventListener("screenleaving", ({ detail }) => guard.screenLeaving(detail));
app.addEventListener("questionmoving", ({ detail: byOthers }) =>
  guard.screenLeaving({ isSameScreen: true, path: undefined, byOthers, isQuestion: true }),
);
app.addEventListener("screenclosing", () =>
  recentScreens.remember({ byOthers: false, controls: listControls(true) }),
);
app.addEventListener("statusmoving", () =>
  recentScreens.remember({ byOthers: true, controls: listControls(true) }),
);
