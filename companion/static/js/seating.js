// Numbers the seats of a group's new table in the order in which people are ticked.

import { app } from "./shown.js";

const partsOf = (row) => [...row.querySelectorAll("input")];
const isHere = (who) => (who.type === "checkbox" ? who.checked : Boolean(who.value.trim()));

function renumber(form) {
  const rows = [...form.querySelectorAll("[data-seat]")].map(partsOf);
  const placeOf = ([, place]) => Number(place.value) || rows.length + 1;
  const seated = rows.filter(([who]) => isHere(who)).sort((a, b) => placeOf(a) - placeOf(b));
  for (const row of rows) row[1].value = seated.indexOf(row) + 1 || "";
}

app.addEventListener("input", ({ target }) => {
  const row = target.closest("[data-seat]");
  if (row && partsOf(row)[0] === target) renumber(target.form);
});

app.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-unseat]")) return;
  const boxes = [...target.form.querySelectorAll("[data-seat] :checked")];
  for (const box of boxes) box.checked = false;
  boxes[0]?.dispatchEvent(new Event("input", { bubbles: true }));
});
