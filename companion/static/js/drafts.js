// What has been entered in a form and not yet sent, and when that was begun. No update may wipe it
// or change what it is about, and a result survives a reload too.

import { kept } from "./kept.js";
import { begin } from "./moment.js";
import { app } from "./shown.js";

const draft = kept("sessionStorage", `draft:${app.dataset.table}`, {});
const aside = kept("sessionStorage", `aside:${app.dataset.table}`, []);
const begun = new WeakMap();
const numbers = new WeakMap();

const isChoice = (field) => ["radio", "checkbox"].includes(field.type);
const shownFields = (form) =>
  [...form.elements].filter((f) => f.matches("select, textarea, input:not([type=hidden])"));
const keyOf = (field) => (isChoice(field) ? `${field.name}=${field.value}` : field.name);

export const valuesOf = (form) =>
  shownFields(form).map((f) => [keyOf(f), isChoice(f) ? f.checked : f.value]);
export const isHalfFilled = (form) => begun.has(form);
export const beganAt = (form) => begun.get(form);
export const beginForm = (form) => begun.set(form, begin());
export const endForm = (form) => begun.delete(form);

function noteNumbers(form, earlier = []) {
  const tiles = [...form.elements].filter((field) => field.dataset.player);
  numbers.set(form, new Map([...earlier, ...tiles.map(({ name, value }) => [name, value])]));
}

/** The numbers of players whose tiles have gone since. They are sent, so that the server says so. */
export const unseated = (form) =>
  [...(numbers.get(form) ?? [])].filter(([name, value]) => value && !form.elements[name]);

const draftOf = (form) => ({ form: form.id, values: valuesOf(form), began: begun.get(form) });

/** Puts a tap's or a draft's values back in their form. */
export function refill({ form: id, values, began }) {
  const form = began && document.getElementById(id);
  if (!form) return;
  const known = new Map(values);
  for (const field of shownFields(form))
    field[isChoice(field) ? "checked" : "value"] = known.get(keyOf(field)) ?? "";
  begun.set(form, began);
  noteNumbers(form);
  if ("ends" in form.dataset) draft.set(draftOf(form));
  form.dispatchEvent(new Event("refilled", { bubbles: true }));
}

/** Adds what a sentence said of the result to its form, for the owner to finish and save. */
export function fillResult({ began }, values) {
  const form = document.getElementById("result");
  const kept = beganAt(form)?.hand === began.hand ? valuesOf(form) : [];
  refill({ form: form.id, values: [...kept, ...values], began });
  app.dispatchEvent(new Event("resultfilled"));
}

export function restoreDraft() {
  if (!begun.has(document.getElementById(draft.get().form))) refill(draft.get());
}

/** A result that has raised a question comes back to its form unless that is answered. */
export const keepUntilAnswered = ({ form, values, began }) =>
  draft.set({ form, values, began, isAsked: true });

export function forgetAsked() {
  if (draft.get().isAsked) draft.set({});
}

/** Makes room in a form for an earlier tap, until that has been sent again. */
export const setAside = (form) => aside.set([draftOf(form), ...aside.get()]);

export function restoreAside() {
  const [last, ...earlier] = aside.get();
  const form = document.getElementById(last?.form);
  if (!form || begun.has(form)) return;
  refill(last);
  aside.set(earlier);
}

/** Empties a form whose contents have been sent, or are no longer wanted. */
export function clearForm(form) {
  begun.delete(form);
  numbers.delete(form);
  if (draft.get().form === form.id) draft.set({});
  if ("clears" in form.dataset) for (const field of shownFields(form)) field.value = "";
  else form.reset();
  form.dispatchEvent(new Event("refilled", { bubbles: true }));
}

// It was about other numbers, and so was any offer to keep them as written.
function forgetProblem() {
  const news = app.querySelector(".news");
  for (const stale of app.querySelectorAll(".problem, button[name=written]")) stale.remove();
  if (news?.firstElementChild && !news.querySelector(".notice:not([hidden])"))
    news.firstElementChild.hidden = false;
}

app.addEventListener("input", ({ target: { form } }) => {
  if (!form) return;
  if (!begun.has(form)) beginForm(form);
  noteNumbers(form, numbers.get(form));
  if (form.querySelector(".keypad")) forgetProblem();
  if ("ends" in form.dataset) draft.set(draftOf(form));
  if ("clears" in form.dataset && !valuesOf(form).some(([, value]) => value)) clearForm(form);
});
