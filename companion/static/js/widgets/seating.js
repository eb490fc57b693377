// Numbers the seats of a group's new table in the order that people are ticked.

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

app.addEventListener("screenshown", labelTotals);
app.addEventListener("refilled", labelTotals);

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
