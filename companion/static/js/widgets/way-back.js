// Brings back the play screen when the server cannot be reached, so that scoring can go on.

import { storedValue } from "../outbox/stored.js";
import { page } from "../screen/actions.js";
import { app, screenElement, storage, tableUrl } from "../screen/context.js";
import { closest } from "../screen/elements.js";
import { show } from "../screen/swap.js";
import { refreshScreen } from "./live.js";

/** @type {StoredValue<{ html?: string }>} */
const kept = storedValue(storage.session, `play:${tableUrl}`, {});

function keepPlayScreen() {
  if (!screenElement().dataset.mode) return;
  const copy = document.importNode(screenElement(), true);
  copy.inert = false;
  copy.querySelector(".htmx-request")?.classList.remove("htmx-request");
  copy.querySelector("#status")?.remove();
  kept.set({ html: copy.outerHTML });
}

/**
 * Shows the kept play screen, if that is what `path` asks for. Returns whether it did.
 * @param {string} path
 */
function showKept(path) {
  const { html } = kept.get();
  if (path !== tableUrl || !html || screenElement().dataset.mode) return false;
  htmx.trigger(app, "htmx:abort");
  show(html);
  history.replaceState(history.state, "", screenElement().dataset.url);
  refreshScreen();
  return true;
}

app.addEventListener("screenleaving", ({ detail }) => detail.path !== tableUrl && keepPlayScreen());
window.addEventListener("pagehide", keepPlayScreen);

app.addEventListener(
  "click",
  (event) => {
    const link = closest(event.target, "a[href]", HTMLAnchorElement);
    if (!link || !page.isCutOff() || !showKept(link.pathname)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  app.addEventListener(name, ({ target }) => {
    if (target instanceof HTMLAnchorElement) showKept(target.pathname);
  });
}

// htmx answers the browser's Back by reloading the page, which fails with no connection.
window.addEventListener(
  "popstate",
  (event) => {
    if ("alone" in app.dataset || !location.pathname.startsWith(tableUrl)) return;
    if (!showKept(location.pathname)) {
      if (!page.isCutOff()) return;
      showKept(tableUrl);
      history.replaceState(history.state, "", screenElement().dataset.url);
    }
    event.stopImmediatePropagation();
  },
  { capture: true },
);
