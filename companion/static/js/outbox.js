// The taps that have been made and not yet answered. They are sent one at a time, in order, and
// sent again until the server answers; their ids make that safe.

import { kept } from "./kept.js";
import { pause, problemIn, request } from "./network.js";
import { app, screen, show } from "./screen.js";

const AT_ONCE_MS = 3000;

const waiting = kept("localStorage", `outbox:${app.dataset.table}`, []);
const lost = kept("localStorage", `lost:${app.dataset.table}`, []);

export const changes = new EventTarget();
export const unsent = () => waiting.get();
export const notRecorded = () => lost.get();
/** Why the first tap has not gone through yet, if it has been tried. */
export let obstacle = null;

let sending = false;

const changed = () => changes.dispatchEvent(new Event("change"));

/** A tap behind others gets its version from the reply to the one before it, never from a poll. */
export function post(tap) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  waiting.set([...unsent(), { ...tap, id, at: Date.now(), version: unsent().length ? null : tap.version }]);
  changed();
  send();
}

export function discardUnsent() {
  waiting.set([]);
  obstacle = null;
  changed();
}

export function forgetNotRecorded() {
  lost.set([]);
  changed();
}

export async function send() {
  if (sending) return;
  sending = true;
  try {
    for (let tries = 0; unsent().length; ) {
      obstacle = await attempt(unsent()[0]);
      tries = obstacle ? tries + 1 : 0;
      changed();
      if (obstacle) await pause(Math.min(0.25 * 2 ** tries, 4));
    }
  } finally {
    sending = false;
  }
}

async function attempt(tap) {
  const body = new URLSearchParams([...tap.fields, ["tap", tap.id], ["version", tap.version]]);
  const reply = await request(tap.url, { seconds: 10, body }).catch(() => null);
  const recorded = reply?.headers.get("Recorded-Version");
  const ours = recorded || reply?.status === 413 || reply?.html.includes('id="screen"');
  if (!ours) return "Kept until the table can be reached.";
  if (reply.status >= 500 || reply.status === 429) return problemIn(reply.html);
  const [first, ...behind] = unsent();
  if (first?.id !== tap.id) return null; // Another tab has dealt with it.
  if (recorded) await accepted(tap, behind, recorded, reply);
  else refused(tap, behind, reply);
  return null;
}

const isOnScreen = (tap) => app.querySelector(`form[action="${CSS.escape(tap.url)}"]`);

async function accepted(tap, behind, version, reply) {
  if (behind.length) behind[0].version = version;
  waiting.set(behind);
  changes.dispatchEvent(new CustomEvent("recorded", { detail: tap }));
  if (!isOnScreen(tap)) return;
  const next = reply.headers.get("Go-To");
  if (!next) return show(reply.html);
  const left = screen();
  left.inert = true;
  await htmx.ajax("GET", next, { source: app, target: app, push: next }).catch(() => null);
  left.inert = false;
}

// What was tapped after a refused tap was meant for a table that never came to be.
function refused(tap, behind, reply) {
  waiting.set([]);
  const explained = isOnScreen(tap) && [200, 409, 422].includes(reply.status);
  // A lone tap that is refused at once is explained beside its control, and needs no more.
  const alone = !behind.length && !reply.redirected && Date.now() - tap.at < AT_ONCE_MS;
  const missed = explained && alone ? [] : [tap, ...behind];
  const why = explained ? "" : problemIn(reply.html) ?? "";
  if (missed.length) lost.set([...notRecorded(), `${missed.map((t) => t.says).join("; ")}. ${why}`]);
  if (!explained) return;
  if (reply.status === 409) window.scrollTo(0, 0);
  show(reply.html);
}

window.addEventListener("storage", changed);
