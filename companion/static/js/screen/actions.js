// This page's sender, and the other parts of the outbox that act on its screen and forms.

import {
  app,
  clock,
  moment,
  network,
  outbox,
  shownScreen,
  storage,
  table,
  told,
} from "./context.js";
import * as drafts from "./drafts.js";
import { findAll, formById, setField } from "./elements.js";
import { createHeldActions } from "../outbox/held.js";
import { createTapMaker } from "../outbox/submit.js";
import { createSender } from "../outbox/sender.js";
import { createUndoing } from "../outbox/undo.js";
import { goTo, show } from "./swap.js";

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
    form.scrollIntoView({ block: "nearest" });
  },
  closeDialog: () => form.closest("dialog")?.close(),
  remove: () => form.remove(),
});

/** @type {Page} */
export const page = {
  screen: shownScreen,
  show,
  goTo,
  form(id) {
    const form = formById(id);
    return form && pageForm(form);
  },
  forms: () => findAll(app, "form", HTMLFormElement).map(pageForm),
  refill: drafts.refill,
  restoreAside: drafts.restoreAside,
  fillResult: drafts.fillResult,
  keepUntilAnswered: drafts.keepUntilAnswered,
  forgetAsked: drafts.forgetAsked,
};

export const sender = createSender({ outbox, told, network, clock, page });
export const heldActions = createHeldActions({ table, outbox, clock, page });
export const undoing = createUndoing({ table, storage, outbox, moment, page });
export const makeTap = createTapMaker({ outbox, told, undoing, clock, page });

app.addEventListener("screenleaving", ({ detail }) => undoing.screenLeaving(detail));
