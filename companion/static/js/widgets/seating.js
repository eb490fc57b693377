// Numbers the seats of a group's new table in the order that people are ticked, and says when they
// are too many for one table.

import { app } from "../screen/context.js";
import { closest, findAll } from "../screen/elements.js";
import { isPlaying, labelTotals } from "./totals-so-far.js";

/** @param {Element} row */
function seatIn(row) {
  const [person, number] = row.querySelectorAll("input");
  return { person, number };
}

/** @param {HTMLFormElement} form */
function renumber(form) {
  const seats = [...form.querySelectorAll("[data-seat]")].map(seatIn);
  /** @param {HTMLInputElement} number */
  const numberIn = (number) => Number(number.value) || seats.length + 1;
  const taken = seats
    .filter(({ person }) => isPlaying(person))
    .sort((a, b) => numberIn(a.number) - numberIn(b.number));
  for (const seat of seats) seat.number.value = String(taken.indexOf(seat) + 1 || "");
}

function labelButtons() {
  const more = findAll(app, ".more-names textarea", HTMLTextAreaElement)[0]?.value.match(/\S.*/g);
  const ticked = [...app.querySelectorAll("[data-seat]")].filter((s) =>
    isPlaying(seatIn(s).person),
  );
  const here = ticked.length + (more?.length ?? 0);
  const labels = findAll(app, "[data-most]", HTMLElement);
  const fitsOne = (/** @type {HTMLElement} */ label) => here <= Number(label.dataset.most);
  for (const label of labels) {
    label.textContent = fitsOne(label) ? "Start" : `Draw tables for ${here}`;
  }
  app.querySelector("#people")?.classList.toggle("drawn", here > 0 && !labels.some(fitsOne));
}

for (const name of ["screenshown", "refilled"]) app.addEventListener(name, labelTotals);
for (const name of ["screenshown", "refilled", "input"]) app.addEventListener(name, labelButtons);
labelButtons();

// Enter goes on to the next name, instead of starting a game too soon.
app.addEventListener("keydown", (event) => {
  const row = closest(event.target, "[data-seat]", Element);
  if (!row || event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  closest(
    row.nextElementSibling?.firstElementChild ?? null,
    "input, textarea",
    HTMLElement,
  )?.focus();
});

app.addEventListener("input", ({ target }) => {
  const row = closest(target, "[data-seat]", Element);
  const person = row && seatIn(row).person;
  if (person?.form && person === target) renumber(person.form);
});

app.addEventListener("click", ({ target }) => {
  const form = closest(target, "[data-unseat]", HTMLButtonElement)?.form;
  if (!form) return;
  const boxes = findAll(form, "[data-seat] :checked", HTMLInputElement);
  for (const box of boxes) box.checked = false;
  boxes[0]?.dispatchEvent(new Event("input", { bubbles: true }));
});
