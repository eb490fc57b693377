// Helps with the names of a new table.

import "../screen/local-time.js";
import { find, findAll } from "../screen/elements.js";

const seats = findAll(document, ".seat > input", HTMLInputElement);

// A total carried over from paper is asked for by its player's name, and only of those seated.
function labelTotals() {
  findAll(document, ".totals-so-far label", HTMLElement).forEach((label, index) => {
    label.hidden = !seats[index].value.trim();
    label.children[0].textContent = seats[index].value;
  });
}
labelTotals();

seats.forEach((seat, index) => {
  seat.addEventListener("input", labelTotals);
  // Enter goes to the next seat instead of starting the table too soon.
  seat.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const next = seat.value.trim() && seats[index + 1];
    (next || find(seat.form ?? document, ".primary", HTMLElement)).focus();
  });
});
