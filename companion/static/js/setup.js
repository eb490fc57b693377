// Helps with the names of a new table.

import "./clock.js";

const seats = [...document.querySelectorAll(".seat > input")];

// A total carried over from paper is asked for by its player's name, and only of those seated.
function labelTotals() {
  document.querySelectorAll(".totals-so-far label").forEach((label, index) => {
    label.hidden = !seats[index].value.trim();
    label.firstElementChild.textContent = seats[index].value;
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
    (next || seat.form.querySelector(".primary")).focus();
  });
});
