// Starts and stops the polling of outbox/poller.js as the page comes, goes and loses its network.

import { app, clock, network } from "../screen/context.js";
import { createPoller } from "../outbox/poller.js";
import { page, sender } from "../screen/actions.js";
import { outOfTouch } from "./status.js";

const isAlone = "alone" in app.dataset;
const poller = createPoller({ network, sender, clock, page, outOfTouch, isAlone });

/** @param {boolean} inTouch */
export function watch(inTouch) {
  // A browser has six connections to a host, which hidden tabs must not use up.
  if (document.hidden) poller.stop();
  else poller.start(inTouch);
}

app.addEventListener("pointerdown", poller.fingerDown);
window.addEventListener("pointerup", poller.fingerUp);
window.addEventListener("pointercancel", poller.fingerUp);

app.addEventListener("screenchanged", () => watch(true));
app.addEventListener("htmx:sendError", () => watch(false));
app.addEventListener("htmx:timeout", () => watch(false));
for (const name of ["online", "offline", "visibilitychange"]) {
  window.addEventListener(name, () => watch(false));
}

// Going back, WebKit shows a page as it was, whatever its headers said.
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (navigation?.type === "back_forward") poller.distrustScreen();
window.addEventListener("pagehide", poller.stop);
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted) poller.distrustScreen();
  if (poller.isScreenDistrusted()) watch(false);
});

for (const name of ["online", "pageshow", "visibilitychange"]) {
  window.addEventListener(name, network.wake);
}
