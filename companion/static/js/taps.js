// Turns a submitted form into a tap, whose content is fixed at that moment.

import { forgetHiddenDraft } from "./drafts.js";
import * as outbox from "./outbox.js";
import { app } from "./screen.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 20;

let lastClick = null;
let lastTap = null;

const fieldsOf = (form) => [...new FormData(form)].filter(([n]) => !["version", "csrf_token"].includes(n));
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function wordsFor(form, button) {
  const text = button?.name === "text" ? button.value : form.elements.text?.value;
  const card = button?.querySelector(".key")?.getAttribute("aria-label");
  return button?.dataset.says || form.dataset.tap || card || text?.slice(0, 80) || button?.innerText;
}

// The second half of a double tap would land on whatever the first half brought up.
app.addEventListener("click", (event) => {
  lastClick = event.detail ? event : null;
  if (!lastClick || !lastTap || event.timeStamp - lastTap.timeStamp > DOUBLE_TAP_MS) return;
  if (Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < DOUBLE_TAP_PX) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

app.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (!("tap" in form.dataset)) return;
  event.preventDefault();
  event.stopPropagation();
  lastTap = lastClick;
  const own = fieldsOf(form);
  const fields = button?.name ? [...own, [button.name, button.value]] : own;
  if (!("repeats" in form.dataset) && same(outbox.unsent().at(-1)?.fields, fields)) return;
  form.closest("[popover]")?.hidePopover?.();
  outbox.post({
    url: form.getAttribute("action"),
    form: form.id,
    button: button?.value,
    version: form.elements.version.value,
    says: wordsFor(form, button),
    fields,
    own,
  });
}, { capture: true });

// A form is cleared once it is recorded, unless its owner has already begun the next entry in it.
outbox.changes.addEventListener("recorded", ({ detail: tap }) => {
  const form = document.getElementById(tap.form);
  if (form && same(fieldsOf(form), tap.own)) form.reset();
  if (form && "draft" in form.dataset) window.scrollTo(0, 0); // The result appears at the top.
  forgetHiddenDraft();
});

// Until the server answers, show what was tapped, and in a run which card the next tap will mean.
outbox.changes.addEventListener("change", () => {
  const taps = outbox.unsent();
  for (const button of app.querySelectorAll("form[data-tap] button")) {
    const tapped = taps.some((tap) => tap.form === button.form.id && tap.button === button.value);
    button.classList.toggle("pending", tapped && button.type === "submit");
  }
  const ahead = app.querySelector(".ahead");
  const steps = taps.filter((tap) => tap.form === "follow").length;
  ahead?.classList.toggle("moved", steps > 0);
  [...(ahead?.children ?? [])].forEach((card, index) => card.classList.toggle("next", index === steps));
});
