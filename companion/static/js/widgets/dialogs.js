// Opens dialogs and steps through the news, which without a script are links to the same screen.

import { beginForm, endForm } from "../screen/drafts.js";
import { closest, find } from "../screen/elements.js";
import { app } from "../screen/context.js";

/** @param {HTMLDialogElement} dialog */
function open(dialog) {
  const form = find(dialog, "form", HTMLFormElement);
  form.reset();
  beginForm(form); // Its question is about the table as it is now, however long it stays open.
  dialog.addEventListener("close", () => dialog.open || endForm(form), { once: true });
  dialog.showModal();
}

/** @param {Element} notice */
function showNextAfter(notice) {
  const next = notice.nextElementSibling ?? notice.parentElement?.firstElementChild ?? notice;
  notice.setAttribute("hidden", "");
  next.removeAttribute("hidden");
  find(next, "[data-next]", HTMLElement).focus();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const { target } = event;
  const link = closest(target, "a[href]", HTMLAnchorElement);
  const dialog = link && document.getElementById(new URL(link.href).searchParams.get("ask") ?? "");
  const notice = link?.matches("[data-next]") && link.closest(".notice");
  // A dialog's contents fill it, so only the backdrop is the dialog itself.
  const closes = target instanceof HTMLDialogElement || closest(target, "[data-close]", Element);
  if (dialog instanceof HTMLDialogElement) open(dialog);
  else if (closes) closest(target, "dialog", HTMLDialogElement)?.close();
  else if (notice) showNextAfter(notice);
  else return;
  event.preventDefault();
  event.stopPropagation();
}

app.addEventListener("click", onClick, { capture: true });
