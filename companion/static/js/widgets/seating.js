// Numbers the seats of a group's new table in the order in which people are ticked.

import { closest, findAll } from "../screen/elements.js";
import { app } from "../screen/context.js";

/** @param {Element} row */
function seatIn(row) {
  const [who, place] = row.querySelectorAll("input");
  return { who, place };
}

/** @param {HTMLInputElement} who */
const isHere = (who) => (who.type === "checkbox" ? who.checked : Boolean(who.value.trim()));

/** @param {HTMLFormElement} form */
function renumber(form) {
  const seats = [...form.querySelectorAll("[data-seat]")].map(seatIn);
  /** @param {HTMLInputElement} place */
  const numberIn = (place) => Number(place.value) || seats.length + 1;
  const taken = seats
    .filter(({ who }) => isHere(who))
    .sort((a, b) => numberIn(a.place) - numberIn(b.place));
  for (const seat of seats) seat.place.value = String(taken.indexOf(seat) + 1 || "");
}

app.addEventListener("input", ({ target }) => {
  const row = closest(target, "[data-seat]", Element);
  const who = row && seatIn(row).who;
  if (who?.form && who === target) renumber(who.form);
});

app.addEventListener("click", ({ target }) => {
  const form = closest(target, "[data-unseat]", HTMLButtonElement)?.form;
  if (!form) return;
  const boxes = findAll(form, "[data-seat] :checked", HTMLInputElement);
  for (const box of boxes) box.checked = false;
  boxes[0]?.dispatchEvent(new Event("input", { bubbles: true }));
});
