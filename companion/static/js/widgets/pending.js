// Shows pending taps before the server answers: moves on to the next card or hand, and switches
// pads.

import { undoStack } from "../screen/actions.js";
import { app, outbox, recentScreens, screenElement, tableUrl } from "../screen/context.js";
import { closest, find, findAll, formById, setField } from "../screen/elements.js";
import { drawLookAhead } from "./look-ahead.js";
import { isDisconnected, isWaiting } from "./status.js";

/**
 * The pad that the user picked, until the server's screen shows it too.
 * @type {string | undefined}
 */
let pickedMode;

/** @param {Tap[]} taps */
function markPending(taps) {
  const inHand = taps.slice(taps.findLastIndex((tap) => tap.ends) + 1);
  for (const button of findAll(app, "form button", HTMLButtonElement)) {
    const tapped = inHand.some(
      (tap) => tap.form === button.form?.id && (tap.button ?? "") === button.value,
    );
    button.classList.toggle("pending", tapped && button.type === "submit");
  }
  for (const opener of findAll(app, "[data-opens]", HTMLElement)) {
    const form = document.getElementById(opener.dataset.opens ?? "")?.querySelector("form");
    opener.classList.toggle(
      "pending",
      inHand.some((tap) => tap.form === form?.id),
    );
  }
}

function labelUndoButtons() {
  const taps = [undoStack.toUndo(), undoStack.toRedo()];
  findAll(app, "#undo button", HTMLElement).forEach((button, index) => {
    const tap = taps[index];
    if (tap) button.setAttribute("aria-label", `${button.dataset.says}: ${tap.says}`);
    else button.removeAttribute("aria-label");
  });
}

/**
 * Shows which card the next tap on a player means. Returns false at the end of the run.
 * @param {Tap[]} taps
 */
function advanceRun(taps) {
  const [run] = findAll(app, ".ahead", HTMLElement);
  const form = formById(run?.dataset.form);
  if (!form) return true;
  const steps = taps.filter((tap) => tap.form === form.id).length;
  run.classList.toggle("moved", steps > 0);
  [...run.children].forEach((card, index) => card.classList.toggle("next", index === steps));
  setField(form, "card", run.dataset.cards?.split(" ")[steps] ?? "");
  return steps < run.children.length;
}

function draw() {
  const [taps, { dataset }] = [outbox.notYetShown(), screenElement()];
  markPending(taps);
  labelUndoButtons();
  if (!dataset.mode) return;
  dataset.mode = pickedMode ?? dataset.mode;
  drawLookAhead();
  const isAhead = recentScreens.handInPlay() !== Number(dataset.hand);
  // Only the server knows whose turn is next.
  const cannotFollow =
    !advanceRun(taps) || taps.some((tap) => tap.stalls || tap.ends || tap.form === "undo");
  const isBehind = isAhead || isWaiting() || taps.some((tap) => tap.ends || tap.version);
  screenElement().classList.toggle(
    "stalled",
    !app.querySelector(".for-cards") || (cannotFollow && isBehind),
  );
  if (pickedMode && !outbox.unsent().length && !isDisconnected()) fetchPickedMode();
}

function fetchPickedMode() {
  const url = `${tableUrl}?mode=${pickedMode}`;
  if (url === screenElement().dataset.url) pickedMode = undefined;
  else if (!app.matches(".htmx-request")) {
    htmx.ajax("GET", url, { source: app, target: app, replace: url }).catch(() => null);
  }
}

/** @param {string | undefined} wanted */
function switchTo(wanted) {
  // A screen requested earlier would replace this one.
  htmx.trigger(app, "htmx:abort");
  app.dispatchEvent(
    new CustomEvent("screenleaving", { detail: { isSameScreen: false, path: tableUrl } }),
  );
  pickedMode = wanted;
  draw();
}

/**
 * Switches pads. Only the card pad needs the server.
 * @param {MouseEvent} event
 */
function onClick(event) {
  const link = closest(event.target, "a[data-mode]", HTMLElement);
  if (!link) return;
  pickedMode = undefined;
  if (link.dataset.mode === "cards" && !isDisconnected() && !isWaiting()) return;
  event.preventDefault();
  event.stopPropagation();
  switchTo(link.dataset.mode);
  if (pickedMode === "type") find(app, "#type [name=text]", HTMLElement).focus();
}

app.addEventListener("click", onClick, { capture: true });

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  app.addEventListener(name, ({ target: link }) => {
    if (link instanceof HTMLAnchorElement && link.dataset.mode) switchTo(link.dataset.mode);
  });
}

app.addEventListener("screenleaving", ({ detail: { path } }) => {
  if (path !== tableUrl) pickedMode = undefined;
});
app.addEventListener("padwanted", ({ detail: mode }) => {
  switchTo(mode);
  // Focus on Save also hides the phone's keyboard.
  find(app, mode === "type" ? "#type [name=text]" : ".dock [form=result]", HTMLElement).focus();
});
app.addEventListener("screenshown", draw);
app.addEventListener("statuschanged", draw);
