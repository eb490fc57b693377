// Opens dialogs and steps through the news, which without a script are links to the same screen.

import { beginForm, endForm } from "./drafts.js";
import { app } from "./shown.js";

app.addEventListener(
  "click",
  (event) => {
    const { target } = event;
    const link = target.closest("a[href]");
    const dialog = link && document.getElementById(new URL(link.href).searchParams.get("ask"));
    if (dialog) {
      const form = dialog.querySelector("form");
      form.reset();
      beginForm(form); // Its question is about the table as it is now, however long it stays open.
      dialog.addEventListener("close", () => dialog.open || endForm(form), { once: true });
      dialog.showModal();
    } else if (target.matches("dialog") || target.closest("[data-close]")) {
      target.closest("dialog").close(); // Its contents fill it, so only the backdrop is the dialog itself.
    } else if (link?.matches("[data-next]")) {
      const notice = link.closest(".notice");
      const next = notice.nextElementSibling ?? notice.parentElement.firstElementChild;
      [notice.hidden, next.hidden] = [true, false];
      next.querySelector("[data-next]").focus();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
