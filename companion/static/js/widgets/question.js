// Shows the server's question about the held tap, in a dialog over whatever screen is showing.

import { REACTION_MS } from "../outbox/recent-screens.js";
import { heldActions, sender } from "../screen/actions.js";
import { app, clock, messages, outbox, questionDialog as dialog } from "../screen/context.js";
import { find, formById } from "../screen/elements.js";

/** The held tap whose question is to be shown. A question that may be out of date is not. */
function tapToAskAbout() {
  const tap = outbox.held();
  const isDue = tap?.held.question && !tap.held.later && !tap.held.open;
  return isDue && !sender.retryReason() ? tap : null;
}

/**
 * What a question shows, without the tap's hidden fields.
 * @param {Element | null} form
 */
const contentOf = (form) => form?.innerHTML.replace(/<input[^>]*>\s*/g, "");

let lastHtml = "";
let isOwnDoing = false;

function draw() {
  const tap = tapToAskAbout();
  const html = tap?.held.question ?? "";
  if (html === lastHtml) return;
  lastHtml = html;
  const form = new DOMParser().parseFromString(html, "text/html").getElementById("answer");
  if (dialog.open && contentOf(form) === contentOf(formById("answer"))) return;
  const isAwaited = tap && !dialog.open && clock.now() - (tap.redone ?? tap.at) < REACTION_MS;
  if (!isOwnDoing) app.dispatchEvent(new CustomEvent("questionmoving", { detail: !isAwaited }));
  formById("answer")?.remove();
  if (!tap || !form) return dialog.close();
  const state = tap.discard ? "Not deleted yet" : "Not saved yet";
  find(dialog, "header p", HTMLElement).textContent = `${state}: ${tap.says}`;
  dialog.append(form);
  if (!dialog.open) dialog.showModal();
  find(form, "h2", HTMLElement).focus({ preventScroll: true });
  dialog.scrollTop = 0;
}

/** @param {(tap: HeldTap) => unknown} action */
export function onHeldTap(action) {
  const tap = outbox.held();
  if (dialog.open) messages.set([]); // They were shown above the question.
  isOwnDoing = true;
  if (tap) action(tap);
  isOwnDoing = false;
}

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  const { submitter: button } = event;
  if (!(button instanceof HTMLButtonElement)) return;
  onHeldTap((tap) =>
    button.name === "back"
      ? heldActions.goBack(tap)
      : heldActions.answer(tap, button.name, button.value),
  );
});

const putOff = () => onHeldTap((tap) => heldActions.putOff(tap, true));
find(dialog, "header button", HTMLElement).addEventListener("click", putOff);
// Escape and a phone's Back gesture close a dialog by themselves.
dialog.addEventListener("close", () => !dialog.open && lastHtml && putOff());
outbox.changes.addEventListener("change", draw);
