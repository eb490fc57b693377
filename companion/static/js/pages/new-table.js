// The page that sets up a new table.

import "../screen/local-time.js";
import { find, findAll } from "../screen/elements.js";

const seats = findAll(document, ".seat > input", HTMLInputElement);

// Labels each "total so far" field with its player's name, and hides the fields of empty seats.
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
