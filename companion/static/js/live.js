// Keeps the screen current by long polling, and catches up after sleep or a lost network.

import { pause, request } from "./network.js";
import { show } from "./screen.js";
import { isSending } from "./sender.js";
import { app, screen } from "./shown.js";
import { outOfTouch } from "./status.js";

const LONGEST_POLL_SECONDS = 32;
const LOST = "Out of touch. Trying again…";

let running = null;
let fingerDown = false;
// Going back, WebKit shows a page as it was, whatever its headers said.
let mayBeStale = performance.getEntriesByType("navigation")[0]?.type === "back_forward";

/** `inTouch` is false when the connection is in doubt: the first request then waits for nothing. */
export function watch(inTouch) {
  running?.abort();
  running = new AbortController();
  // A browser has six connections to a host, which hidden tabs must not use up.
  if (!document.hidden) poll(running.signal, inTouch);
}

async function poll(signal, inTouch) {
  while (!signal.aborted && screen().dataset.version) {
    if (inTouch && "alone" in app.dataset) return; // Inside a phone, nobody else changes anything.
    const { url, version } = screen().dataset;
    const began = Date.now();
    const reply = await request(url, {
      signal,
      seconds: inTouch ? LONGEST_POLL_SECONDS : 8,
      headers: inTouch ? { "After-Version": version } : {},
    }).catch(() => null);
    if (signal.aborted) return;
    const latest = reply?.status === 200 && reply.version;
    inTouch = Boolean(latest) || reply?.status === 204;
    const gone = reply?.status === 404 && reply.words;
    outOfTouch(inTouch || gone ? null : reply?.words || LOST);
    if (gone) return show(reply.html);
    if (latest) {
      await quiet();
      if (!signal.aborted && isNews(latest, version))
        show(reply.html, { update: true, byOthers: true });
    } else if (!inTouch || Date.now() - began < 1000) {
      await pause(inTouch ? 1 : 2); // A server with no room to hold the request answers at once.
    }
  }
}

function isNews(latest, askedAfter) {
  const { version } = screen().dataset;
  if (mayBeStale) return !(mayBeStale = false);
  return version === askedAfter ? latest !== Number(version) : latest > Number(version);
}

// The screen holds still under a finger, and while the answers to taps are due.
async function quiet() {
  const began = Date.now();
  while (isSending() || (fingerDown && Date.now() - began < 1000)) await pause(0.03);
}

app.addEventListener("pointerdown", () => (fingerDown = true));
for (const name of ["pointerup", "pointercancel"]) {
  window.addEventListener(name, () => setTimeout(() => (fingerDown = false), 20));
}

app.addEventListener("screenchanged", () => watch(true));
app.addEventListener("htmx:sendError", () => watch(false));
app.addEventListener("htmx:timeout", () => watch(false));
for (const name of ["online", "offline", "visibilitychange"]) {
  window.addEventListener(name, () => watch(false));
}
window.addEventListener("pagehide", () => running?.abort());
window.addEventListener("pageshow", ({ persisted }) => {
  mayBeStale ||= persisted;
  if (mayBeStale) watch(false);
});
