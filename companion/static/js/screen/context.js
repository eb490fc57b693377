// This page's outbox, on the browser's own storage, clock and network.

import { kept } from "../outbox/stored.js";
import { createMoment, REACTION_MS } from "../outbox/recent-screens.js";
import { createNetwork } from "../outbox/network.js";
import { createOutbox } from "../outbox/outbox.js";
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

/** @type {Storages} */
export const storage = { local: () => localStorage, session: () => sessionStorage };

/** @type {Clock} */
export const clock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  after(ms, action) {
    const timer = setTimeout(action, ms);
    return () => clearTimeout(timer);
  },
};

function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

let cancelSettling = () => {};

/** Marks the screen as too new for anyone to have reacted to it. */
export function unsettle() {
  app.dataset.unsettled = "";
  cancelSettling();
  cancelSettling = clock.after(REACTION_MS, () => delete app.dataset.unsettled);
}

/** @type {Parts["told"]} */
export const told = kept(storage.local, `told:${table}`, []);
export const outbox = createOutbox({ table, storage, clock, screen: shownScreen, newId });
export const moment = createMoment({ outbox, clock, screen: shownScreen, unsettle });
export const csrfHeader = { "X-CSRFToken": app.dataset.csrf ?? "" };
export const network = createNetwork({
  fetch: (url, options) => fetch(url, options),
  clock,
  csrfHeader,
});

window.addEventListener("storage", outbox.changed);
