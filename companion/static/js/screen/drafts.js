// Drafts: values entered in a form and not yet sent. Live updates leave them alone, and a draft of
// a result survives a reload.

import { storedValue } from "../outbox/stored.js";
import { app, recentScreens, storage, tableUrl } from "./context.js";
import { formById, isField } from "./elements.js";

/** @type {StoredValue<Partial<Draft>>} */
const draft = storedValue(storage.session, `draft:${tableUrl}`, {});
/** @type {StoredValue<Partial<Draft>[]>} */
const aside = storedValue(storage.session, `aside:${tableUrl}`, []);
/** @type {WeakMap<HTMLFormElement, TapStart>} */
const begun = new WeakMap();
/** @type {WeakMap<HTMLFormElement, Map<string, string>>} */
const numbers = new WeakMap();

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & { type: "radio" | "checkbox" }}
 */
const isChoice = (field) => ["radio", "checkbox"].includes(field.type);
/** @param {Field} field */
const keyOf = (field) => (isChoice(field) ? `${field.name}=${field.value}` : field.name);
/** @param {HTMLFormElement} form */
const shownFields = (form) =>
  [...form.elements].filter(isField).filter(({ type }) => type !== "hidden");

/** @param {HTMLFormElement} form */
export const tilesOf = (form) =>
  [...form.elements]
    .filter((field) => field instanceof HTMLInputElement)
    .filter(({ dataset }) => dataset.player);
/** @type {(form: HTMLFormElement) => FormValues} */
export const valuesOf = (form) =>
  shownFields(form).map((field) => [keyOf(field), isChoice(field) ? field.checked : field.value]);
/** @param {HTMLFormElement | null} form */
export const isHalfFilled = (form) => form !== null && begun.has(form);
/** @param {HTMLFormElement} form */
export const beganAt = (form) => begun.get(form);
/** @param {HTMLFormElement} form */
export const beginForm = (form) => begun.set(form, recentScreens.tapStart());
/** @param {HTMLFormElement} form */
export const endForm = (form) => begun.delete(form);

/**
 * @param {HTMLFormElement} form
 * @param {Map<string, string>} [earlier]
 */
function noteNumbers(form, earlier) {
  const noted = new Map(earlier);
  for (const { name, value } of tilesOf(form)) noted.set(name, value);
  numbers.set(form, noted);
}

/**
 * The numbers entered for players who have since left. They are sent for the server to refuse.
 * @param {HTMLFormElement} form
 */
export const numbersOfRemovedTiles = (form) =>
  [...(numbers.get(form) ?? [])].filter(([name, value]) => value && !form.elements.namedItem(name));

/** @param {HTMLFormElement} form */
const draftOf = (form) => ({ form: form.id, values: valuesOf(form), began: begun.get(form) });

/**
 * Puts a tap's or a draft's values back in their form.
 * @param {Partial<Draft>} draft
 */
export function refill({ form: id, values, began }) {
  const form = formById(id);
  if (!form || !began) return;
  const known = new Map(values);
  for (const field of shownFields(form)) {
    const value = known.get(keyOf(field)) ?? "";
    if (isChoice(field)) field.checked = Boolean(value);
    else field.value = String(value);
  }
  begun.set(form, began);
  noteNumbers(form);
  if ("ends" in form.dataset) draft.set(draftOf(form));
  form.dispatchEvent(new Event("refilled", { bubbles: true }));
}

/**
 * Adds the values from a typed sentence to the result form.
 * @param {TapStart} began
 * @param {Fields} values
 */
export function fillResult(began, values) {
  const form = formById("result");
  const earlier = form && beganAt(form)?.hand === began.hand ? valuesOf(form) : [];
  // A value that only one player can have, such as Out, goes to the player named last.
  const only = form?.querySelector("[data-only]")?.getAttribute("value");
  const kept = earlier.filter(([, was]) => was !== only || values.every(([, now]) => now !== only));
  refill({ form: "result", values: [...kept, ...values], began });
  app.dispatchEvent(new CustomEvent("padwanted", { detail: "result" }));
}

export function restoreDraft() {
  if (!isHalfFilled(formById(draft.get().form))) refill(draft.get());
}

/**
 * Saves a form's draft while the form is used to edit an earlier tap.
 * @param {HTMLFormElement} form
 */
export const setAside = (form) => aside.set([draftOf(form), ...aside.get()]);

export function restoreAside() {
  const [last, ...earlier] = aside.get();
  const form = formById(last?.form);
  if (!form || begun.has(form)) return;
  refill(last);
  aside.set(earlier);
}

/** @param {HTMLFormElement} form */
export function clearForm(form) {
  begun.delete(form);
  numbers.delete(form);
  if (draft.get().form === form.id) draft.set({});
  if ("clears" in form.dataset) for (const field of shownFields(form)) field.value = "";
  else form.reset();
  form.dispatchEvent(new Event("refilled", { bubbles: true }));
}

// Removes a refusal, and its "as written" button, once the numbers change.
function forgetProblem() {
  for (const stale of app.querySelectorAll(".problem, button[name=written]")) stale.remove();
}

app.addEventListener("input", ({ target }) => {
  const form = isField(target) && target.form;
  if (!form) return;
  if (!begun.has(form)) beginForm(form);
  noteNumbers(form, numbers.get(form));
  if (form.querySelector(".keypad")) forgetProblem();
  if ("ends" in form.dataset) draft.set(draftOf(form));
  if ("clears" in form.dataset && !valuesOf(form).some(([, value]) => value)) clearForm(form);
});
