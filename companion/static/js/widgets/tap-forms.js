// Turns a submitted form into a tap.

import { handLabel } from "../outbox/recent-screens.js";
import { submitTap } from "../screen/actions.js";
import { app, outbox, recentScreens } from "../screen/context.js";
import { beganAt, numbersOfRemovedTiles, valuesOf } from "../screen/drafts.js";
import { fieldValue, isField } from "../screen/elements.js";
import { numbersIn, sumsOf } from "./keypad.js";

/** @param {unknown} field */
function fieldText(field) {
  if (field instanceof HTMLSelectElement) return field.value && field.selectedOptions[0].text;
  if (field instanceof HTMLInputElement && field.checked) {
    return field.labels?.[0]?.textContent ?? "";
  }
  return isField(field) ? field.value : "";
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 * @param {TapStart} began
 */
function describeTap(form, button, began) {
  if ("ends" in form.dataset) return `${handLabel(began.hand)}: ${numbersIn(form)}`;
  const { pattern, says } = button?.dataset ?? {};
  if (pattern) {
    return pattern.replace(/{(\w+)}/g, (_, name) => fieldText(form.elements.namedItem(name)));
  }
  const text = button?.name === "text" ? button.value : fieldValue(form, "text");
  const card = button?.querySelector(".key")?.getAttribute("aria-label");
  const name = says || form.dataset.tap || card || text || button?.textContent.trim() || "";
  const typed = form.dataset.tap && !says ? describeFields(form) : "";
  return (typed ? `${name}: ${typed}` : name).slice(0, 200);
}

/** @param {HTMLFormElement} form */
function describeFields(form) {
  if (form.querySelector(".keypad")) return numbersIn(form);
  const selector =
    "select, :checked, textarea, input:not([type=hidden], [type=radio], [type=checkbox])";
  const fields = [...form.elements].filter((field) => field.matches(selector));
  return fields
    .map((field) => fieldText(field).trim())
    .filter(Boolean)
    .join(", ");
}

/**
 * What a button adds to each total, if the screen says. Undo's figures hold only for a first tap.
 * @type {(form: HTMLFormElement, button: HTMLButtonElement | null) => Gains | null}
 */
function gainsOf(form, button) {
  const isStale = form.id === "undo" && outbox.notYetShown().length > 0;
  const isMissed = form.querySelector("[name=missed]:checked");
  return isStale || isMissed ? null : JSON.parse(button?.dataset.gains ?? "null");
}

/**
 * The tap that pressing this button would make now.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 * @returns {NewTap}
 */
export function tapOn(form, button) {
  const began = beganAt(form) ?? recentScreens.tapStart();
  const posted = /** @type {Fields} */ ([...new FormData(form)]); // No tap's form takes a file.
  const fields = [...posted, ...numbersOfRemovedTiles(form)].filter(
    ([name]) => name !== "csrf_token",
  );
  const values = valuesOf(form);
  return {
    url: form.getAttribute("action") ?? "",
    form: form.id,
    button: button?.value,
    fields: button?.name ? [...fields, [button.name, button.value]] : fields,
    says: describeTap(form, button, began),
    began,
    values,
    typed: values.length > 0 && !form.closest("dialog"),
    leadsTo: outbox.all().length ? 0 : Number(button?.dataset.leadsTo ?? 0),
    ...("ends" in form.dataset ? sumsOf(form) : { gains: gainsOf(form, button) }),
    ends: "ends" in form.dataset,
    clears: "clears" in form.dataset,
    repeats: "repeats" in form.dataset || "clears" in form.dataset || form.id === "undo",
    stalls: Boolean(form.closest(".for-cards")) && !("goesOn" in form.dataset),
  };
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement && "tap" in form.dataset)) return;
  event.preventDefault();
  event.stopPropagation();
  submitTap(tapOn(form, submitter instanceof HTMLButtonElement ? submitter : null));
}

app.addEventListener("submit", onSubmit, { capture: true });
