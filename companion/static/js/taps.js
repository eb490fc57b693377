// Turns a submitted form into a tap, whose content and meaning are fixed at that moment.

import { beganAt, clearForm, forgetAsked, restoreAside, unseated, valuesOf } from "./drafts.js";
import { numbersIn } from "./keypad.js";
import { begin, handWords, REACTION_MS } from "./moment.js";
import * as outbox from "./outbox.js";
import { goTo } from "./screen.js";
import { told } from "./sender.js";
import { app } from "./shown.js";
import { inTurn, toUndo, undoLast } from "./undoing.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const goesBack = (tap) => tap.fields.some(([name]) => name === "back");
const contentOf = (tap) => tap.fields.filter(([name]) => name !== "version");

const wordsOf = (field) =>
  field.selectedOptions?.[0]?.text ?? (field.checked ? field.labels[0]?.textContent : field.value);

function wordsFor(form, button, began) {
  if ("ends" in form.dataset) return `${handWords(began.hand)}: ${numbersIn(form)}`;
  if (button?.dataset.pattern)
    return button.dataset.pattern.replace(/{(\w+)}/g, (_, field) => wordsOf(form.elements[field]));
  const text = button?.name === "text" ? button.value : form.elements.text?.value;
  const card = button?.querySelector(".key")?.getAttribute("aria-label");
  const name =
    button?.dataset.says || form.dataset.tap || card || text || button?.textContent.trim();
  const typed = form.dataset.tap && !button?.dataset.says ? typedIn(form) : "";
  return (typed ? `${name}: ${typed}` : name).slice(0, 200);
}

function typedIn(form) {
  if (form.querySelector(".keypad")) return numbersIn(form);
  const isSaid = (field) =>
    field.matches(
      "select, :checked, textarea, input:not([type=hidden], [type=radio], [type=checkbox])",
    );
  return [...form.elements]
    .filter(isSaid)
    .map((field) => wordsOf(field)?.trim())
    .filter(Boolean)
    .join(", ");
}

/** The tap that pressing this button of this form would be, now. */
export function tapOn(form, button) {
  const began = beganAt(form) ?? begin();
  const fields = [...new FormData(form), ...unseated(form)].filter(
    ([name]) => name !== "csrf_token",
  );
  const values = valuesOf(form);
  return {
    url: form.getAttribute("action"),
    form: form.id,
    button: button?.value,
    fields: button?.name ? [...fields, [button.name, button.value]] : fields,
    says: wordsFor(form, button, began),
    began,
    values,
    typed: values.length > 0 && !form.closest("dialog"),
    leadsTo: outbox.all().length ? 0 : Number(button?.dataset.leadsTo ?? 0),
    ends: "ends" in form.dataset,
    clears: "clears" in form.dataset,
    repeats: "repeats" in form.dataset || "clears" in form.dataset || form.id === "undo",
    stalls: Boolean(form.closest(".for-cards")) && !("goesOn" in form.dataset),
  };
}

/** The same tap, if it is still waiting to be sent in this hand. */
function pendingLike(tap) {
  const taps = outbox.unsent();
  const inHand = taps.slice(taps.findLastIndex((other) => other.ends || other.repeats) + 1);
  const last = inHand.findLast((other) => other.form === tap.form && !other.held?.open);
  return !tap.repeats && last && same(contentOf(last), contentOf(tap)) && last;
}

export function make(tap) {
  const held = outbox.held();
  told.set([]);
  if (tap.form === "undo" && tap.button === "undo" && toUndo()) return undoLast();
  if (held?.held.open === "answer" && goesBack(tap)) {
    outbox.update(held, { held: { ...held.held, open: null } });
    return goTo(tap.url);
  }
  const twin = pendingLike(tap);
  const isBlank = tap.ends && !tap.values.some(([name, value]) => /^p\d/.test(name) && value);
  if (isBlank) told.set(["There are no numbers to save yet."]);
  else if (twin && (tap.typed || Date.now() - twin.at > REACTION_MS))
    told.set(["That is waiting to be sent already. Discard takes it back."]);
  if (isBlank || twin) return outbox.changed();
  post(inTurn(tap));
}

function post(tap) {
  const form = document.getElementById(tap.form);
  form?.closest("dialog")?.close();
  if (form && tap.clears) clearForm(form);
  if (tap.form === "answer" && !goesBack(tap)) forgetAsked();
  outbox.post(tap);
  restoreAside();
}

app.addEventListener(
  "submit",
  (event) => {
    const { target: form, submitter } = event;
    if (!("tap" in form.dataset)) return;
    event.preventDefault();
    event.stopPropagation();
    make(tapOn(form, submitter));
  },
  { capture: true },
);
