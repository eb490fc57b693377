// The one element that screens are swapped into, and the screen that is in it.

import { find } from "./elements.js";

export const app = find(document, "#app", HTMLElement);
/** The address of this page's table or group. */
export const table = app.dataset.table ?? "";
export const screen = () => /** @type {HTMLElement} */ (app.firstElementChild);

/** @returns {ShownScreen} */
export function shownScreen() {
  const { url, version = 0, hand = 0 } = screen().dataset;
  return { url, version: Number(version), hand: Number(hand) };
}
