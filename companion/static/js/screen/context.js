// What a table's scripts share: the screen element, the clock, the network and the outbox.

import { createNetwork } from "../outbox/network.js";
import { createOutbox } from "../outbox/outbox.js";
import { createRecentScreens, REACTION_MS } from "../outbox/recent-screens.js";
import { storedValue } from "../outbox/stored.js";
import { find } from "./elements.js";

export const app = find(document, "#app", HTMLElement);
/** The URL of this page's table or group. */
export const tableUrl = app.dataset.table ?? "";
const table = { id: app.dataset.tableId ?? "", subject: app.dataset.subject ?? "" };
export const questionDialog = find(document, "#question", HTMLDialogElement);
export const screenElement = () => /** @type {HTMLElement} */ (app.firstElementChild);

/** @returns {ShownScreen} */
export function screen() {
  const { url, version = 0, hand = 0, groupVersion } = screenElement().dataset;
  return { url, version: Number(version), hand: Number(hand), groupVersion };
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

let cancelUnmarking = () => {};

/** Marks the screen as too new to react to. Browser tests wait for the mark to go. */
export function markJustChanged() {
  app.dataset.justChanged = "";
  cancelUnmarking();
  cancelUnmarking = clock.after(REACTION_MS, () => delete app.dataset.justChanged);
}

/** @type {Dependencies["messages"]} */
export const messages = storedValue(storage.local, `told:${tableUrl}`, []);
export const outbox = createOutbox({ tableUrl, table, storage, clock, screen, newId });
export const recentScreens = createRecentScreens({ outbox, clock, screen, markJustChanged });
export const csrfHeader = { "X-CSRFToken": app.dataset.csrf ?? "" };
export const network = createNetwork({ fetch, clock, csrfHeader });

window.addEventListener("storage", outbox.notify);
