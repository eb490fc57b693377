// What has been entered in a form and not yet sent. No update, and no reload, may wipe it.

import { kept } from "./kept.js";

const app = document.getElementById("app");
const draft = kept("sessionStorage", `draft:${app.dataset.table}`, {});
const halfFilled = new WeakSet();

export const isHalfFilled = (form) => halfFilled.has(form);

export function restoreDraft() {
  const { id, checked } = draft.get();
  const form = id && document.getElementById(id);
  if (!form) return;
  if (!halfFilled.has(form)) {
    halfFilled.add(form);
    for (const input of form.querySelectorAll("input:not([type=hidden])")) {
      if (checked.includes(`${input.name}=${input.value}`)) input.checked = true;
    }
  }
  htmx.trigger(form, "refresh");
}

/** For when its owner has gone on to enter the hand in some other way. */
export function forgetHiddenDraft() {
  if (app.querySelector("#panel") && !document.getElementById(draft.get().id)) draft.set({});
}

app.addEventListener("input", ({ target: { form } }) => {
  if (!form) return;
  halfFilled.add(form);
  form.querySelector(".problem")?.remove();
  if ("draft" in form.dataset) {
    const inputs = [...form.querySelectorAll(":checked")];
    draft.set({ id: form.id, checked: inputs.map((input) => `${input.name}=${input.value}`) });
  }
});

app.addEventListener("reset", ({ target: form }) => {
  halfFilled.delete(form);
  if (draft.get().id === form.id) draft.set({});
});
