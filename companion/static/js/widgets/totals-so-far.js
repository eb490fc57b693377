// In a set-up form, offers a field for the total so far only to those who are playing.

import { find, findAll } from "../screen/elements.js";

/** @param {HTMLInputElement} person A box to tick, or a field for a name. */
export const isPlaying = (person) =>
  person.type === "checkbox" ? person.checked : Boolean(person.value.trim());

export function labelTotals() {
  const seats = findAll(document, ".seat", HTMLElement);
  findAll(document, ".totals-so-far label", HTMLElement).forEach((label, index) => {
    const person = find(seats[index], "input", HTMLInputElement);
    label.hidden = find(label, "input", HTMLInputElement).disabled = !isPlaying(person);
    if (person.type !== "checkbox") label.children[0].textContent = person.value;
  });
}

document.addEventListener("input", labelTotals);
labelTotals();
