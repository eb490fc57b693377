// Writes other totals on the players' tiles than those that the server drew. They are only for display.

/** @type {(total: number, sums: Totals) => string} */
function inWords(total, { unit, isSigned }) {
  const sign = total < 0 ? "−" : isSigned && total ? "+" : "";
  if (!unit || !total) return sign + Math.abs(total);
  const amount = Math.abs(total) * Number(unit.worth);
  if (unit.inPence && amount < 1) return `${sign}${Number((100 * amount).toFixed(6))}p`;
  const options = { currency: unit.currency, maximumFractionDigits: 6 };
  return sign + amount.toLocaleString("en", { style: "currency", ...options });
}

/**
 * Shows a player's total with a gain added.
 * @param {HTMLElement} field The field on the player's tile.
 * @param {number} gain
 * @param {Totals} sums
 * @returns {string} The total as the server drew it.
 */
export function showGain(field, gain, sums) {
  const [tile, { target }] = [field.closest(".tile"), sums];
  const shown = tile?.querySelector(".total");
  if (!(shown instanceof HTMLElement) || !(gain || shown.dataset.saved)) return "";
  const total = sums.totals[Number(field.dataset.player)] + gain;
  shown.dataset.saved ??= shown.textContent;
  shown.textContent = gain ? inWords(total, sums) : shown.dataset.saved;
  const progress = target && Math.min(Math.max(Math.floor((100 * total) / target), 0), 100);
  tile?.querySelector(".race rect")?.setAttribute("width", `${progress}%`);
  return shown.dataset.saved;
}
