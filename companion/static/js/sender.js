// Sends the outbox's taps one at a time, and again until the server answers; their ids make that safe.

import {
  beganAt,
  clearForm,
  fillResult,
  isHalfFilled,
  keepUntilAnswered,
  refill,
  valuesOf,
} from "./drafts.js";
import { kept } from "./kept.js";
import { pause, request } from "./network.js";
import * as outbox from "./outbox.js";
import { goTo, show } from "./screen.js";
import { app, pathOf, screen } from "./shown.js";

const AT_ONCE_MS = 3000;

/** What the owner has yet to be told: that some taps were in already, say. */
export const told = kept("localStorage", `told:${app.dataset.table}`, []);
/** Why the first tap has not gone through yet, if it has been tried. */
export let obstacle = null;

let sending = false;
let flight = null;

export const isSending = () => outbox.all().length > 0 && !outbox.held();

async function send() {
  if (flight && outbox.all()[0]?.discard && !flight.tap.discard) flight.stop.abort();
  if (sending || !isSending()) return;
  sending = true;
  try {
    for (let tries = 0; isSending();) {
      obstacle = await attempt(outbox.all()[0]);
      tries = obstacle ? tries + 1 : 0;
      outbox.changed();
      if (obstacle) await pause(Math.min(0.25 * 2 ** tries, 4));
    }
  } finally {
    [sending, obstacle] = [false, null];
  }
}

function bodyOf(tap) {
  const body = new URLSearchParams([...tap.fields, ["tap", tap.id]]);
  if (!body.has("seen")) {
    // The answer to a question repeats these from the tap that raised it.
    body.set("seen", tap.began.seen);
    body.set("own", outbox.ownBefore(tap));
    // Typed text may have ended a hand or several, which only the server can tell.
    if (tap.began.hand && tap.form !== "type") body.set("playing", tap.began.hand);
  }
  if (tap.anyway) body.set("anyway", tap.anyway);
  if (tap.discard) body.set("discard", "");
  return body;
}

async function attempt(tap) {
  flight = { tap, stop: new AbortController() };
  outbox.update(tap, { unanswered: true });
  const { signal } = flight.stop;
  const reply = await request(tap.url, { seconds: 10, body: bodyOf(tap), signal }).catch(
    () => null,
  );
  flight = null;
  const [now] = outbox.all();
  if (now?.id !== tap.id || now.discard !== tap.discard) return null; // Discarded, or another tab's.
  if (!reply?.outcome) return reply?.words || "Waiting for the table.";
  if (["recorded", "already", "dropped"].includes(reply.outcome)) await accepted(tap, reply);
  else turnedBack(tap, reply);
  return null;
}

// A question has no version, and is never drawn over.
const isOnScreen = (tap) =>
  (screen().dataset.version || tap.form === "answer" || tap.redone) &&
  [...app.querySelectorAll("form")].some(
    (f) => pathOf(f.getAttribute("action")) === pathOf(tap.url),
  );
const formOf = (tap) => (isOnScreen(tap) ? document.getElementById(tap.form) : null);

const bringsOthers = (reply, ownChanges) =>
  reply.version - Number(screen().dataset.version) > ownChanges;

function redraw(tap, reply, ownChanges) {
  const { url = tap.url } = screen().dataset; // Another pad may be up by now, and stays.
  if (reply.html && url === tap.url)
    show(reply.html, { byOthers: bringsOthers(reply, ownChanges) });
}

async function accepted(tap, reply) {
  const form = formOf(tap);
  const isBegunSince = (other) => beganAt(other)?.at > tap.at;
  // A form is cleared now unless its owner has already begun the next entry in it.
  const isUntouched =
    form && !isBegunSince(form) && JSON.stringify(valuesOf(form)) === JSON.stringify(tap.values);
  if (isUntouched && !tap.clears) clearForm(form);
  const isShown = isOnScreen(tap);
  const hasBegunMore = [...app.querySelectorAll("form")].some(isBegunSince);
  if (isShown && !reply.goTo) redraw(tap, reply, Number(reply.outcome !== "already"));
  if (reply.words) told.set([...told.get(), reply.words]);
  if (reply.tapVersion) outbox.settle(tap, reply.tapVersion);
  else outbox.remove(tap);
  if (!isShown || !reply.goTo || (!hasBegunMore && (await goTo(reply.goTo)))) return;
  // The screen that would have shown it is not coming, and this one must not invite it again.
  document.getElementById("answer")?.remove();
  if (reply.outcome === "recorded") told.set([...told.get(), `Recorded: ${tap.says}.`]);
  outbox.changed();
}

function turnedBack(tap, reply) {
  const [asked, form] = [reply.outcome === "asked", formOf(tap)];
  const isAwaited = Date.now() - (tap.redone ?? tap.at) < AT_ONCE_MS;
  const isBusy = tap.clears && form && isHalfFilled(form);
  const isExplained = (asked || reply.status === 422) && reply.html && isOnScreen(tap) && !isBusy;
  // A lone tap that is questioned or refused at once stays in its form, and is explained there.
  if (isAwaited && isExplained && tap.alone && outbox.all().length === 1 && !tap.unanswered) {
    const fills = reply.fill.length && document.getElementById("result");
    // After a tap on a pad the finger goes straight on, and a refusal may move what it is bound for.
    if (!fills) show(reply.html, { byOthers: !asked && (!tap.typed || bringsOthers(reply, 0)) });
    outbox.remove(tap);
    if (fills) fillResult(tap, reply.fill);
    else if (!asked && tap.clears) refill(tap);
    else if (tap.ends) keepUntilAnswered(tap);
    return;
  }
  const opens = asked && isAwaited && tap.redone;
  const why = asked ? "The table has to be asked first." : reply.words;
  const held = {
    why,
    asked,
    anyway: reply.anyway,
    clashes: reply.outcome === "held",
    at: reply.tapVersion,
    since: Date.now(),
    open: opens ? "answer" : null,
  };
  outbox.update(tap, { held, unanswered: tap.unanswered, anyway: asked && tap.anyway });
  if (opens) show(reply.html);
  else if (held.clashes && isOnScreen(tap)) redraw(tap, reply, 0);
}

outbox.changes.addEventListener("change", send);
