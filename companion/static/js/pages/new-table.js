// The page that sets up a new table.

import "../screen/local-time.js";
import "../widgets/totals-so-far.js";
import { find, findAll } from "../screen/elements.js";

const seats = findAll(document, ".seat > input", HTMLInputElement);

seats.forEach((seat, index) => {
  // Enter goes to the next seat instead of starting the table too soon.
  seat.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const next = seat.value.trim() && seats[index + 1];
    (next || find(seat.form ?? document, ".primary", HTMLElement)).focus();
  });
});
