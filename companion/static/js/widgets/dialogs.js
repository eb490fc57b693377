// Opens and closes dialogs. Without JavaScript, plain links do that.

import { app } from "../screen/context.js";
import { beginForm, endForm } from "../screen/drafts.js";
import { closest, find } from "../screen/elements.js";

/** @param {HTMLDialogElement} dialog */
function open(dialog) {
  const form = find(dialog, "form", HTMLFormElement);
  form.reset();
  beginForm(form); // The form is about the table as it was when the dialog opened.
  dialog.addEventListener("close", () => dialog.open || endForm(form), { once: true });
  dialog.showModal();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { target } = event;
  const link = closest(target, "a[href]", HTMLAnchorElement);
  const dialog = link && document.getElementById(new URL(link.href).searchParams.get("ask") ?? "");
  // A click on the dialog element itself is a click on its backdrop.
  const closes = target instanceof HTMLDialogElement || closest(target, "[data-close]", Element);
  if (dialog instanceof HTMLDialogElement) open(dialog);
  else if (closes) closest(target, "dialog", HTMLDialogElement)?.close();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

app.addEventListener("click", onClick, { capture: true });
