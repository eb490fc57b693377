// Connects the outbox to this page's screen and forms.

import { createHeldActions } from "../outbox/held.js";
import { createSender } from "../outbox/sender.js";
import { createSubmitTap } from "../outbox/submit.js";
import { createUndoStack } from "../outbox/undo.js";
import * as context from "./context.js";
import * as drafts from "./drafts.js";
import { findAll, formById, setField } from "./elements.js";
import { goTo, show } from "./swap.js";

const { app, screen } = context;

/** @type {(form: HTMLFormElement) => PageForm} */
const pageForm = (form) => ({
  url: form.getAttribute("action") ?? undefined,
  began: () => drafts.beganAt(form),
  values: () => drafts.valuesOf(form),
  clear: () => drafts.clearForm(form),
  setAside: () => drafts.setAside(form),
  reveal(version) {
    setField(form, "version", version);
    form.closest("details")?.setAttribute("open", "");
    if (form.closest("#screen[data-mode] .panel")) {
      app.dispatchEvent(new CustomEvent("padwanted", { detail: form.id }));
    }
    form.scrollIntoView({ block: "nearest" });
  },
  closeDialog: () => form.closest("dialog")?.close(),
});

/** @type {Page} */
export const page = {
  ...drafts,
  screen,
  show,
  goTo,
  isCutOff: () => "cutOff" in app.dataset,
  showGoodNews: (detail) => void app.dispatchEvent(new CustomEvent("goodnews", { detail })),
  form(id) {
    const form = formById(id);
    return form && pageForm(form);
  },
  forms: () => findAll(app, "form", HTMLFormElement).map(pageForm),
};

export const sender = createSender({ ...context, page });
export const heldActions = createHeldActions({ ...context, page });
export const undoStack = createUndoStack({ ...context, page });
export const submitTap = createSubmitTap({ ...context, page, undoStack });

app.addEventListener("screenleaving", ({ detail }) => undoStack.screenLeaving(detail));
app.addEventListener("screenshown", sender.send);
