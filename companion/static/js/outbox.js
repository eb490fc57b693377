// The taps that have been made and are not yet in the book, in order. Only their owner drops one.

import { kept } from "./kept.js";
import { app, screen } from "./shown.js";

const MOST_REMEMBERED = 1000;
const MOST_UNSHOWN = 100;

const waiting = kept("localStorage", `outbox:${app.dataset.table}`, []);
const outcomes = kept("localStorage", `own:${app.dataset.table}`, []);
const thisTab = kept("sessionStorage", "tab", {});

let settled = [];

const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

if (!thisTab.get().id) thisTab.set({ id: newId() });

export const changes = new EventTarget();
export const changed = () => changes.dispatchEvent(new Event("change"));
export const all = () => waiting.get();
/** Those that are still meant. */
export const unsent = () => all().filter((tap) => !tap.discard);
/** Those that the screen does not show yet: some that are in the book already, and then the unsent. */
export function unshown() {
  const version = Number(screen().dataset.version ?? 0);
  return [...settled.filter((tap) => version && tap.version > version), ...unsent()];
}
/** The first tap, if the server has turned it back. Those behind it wait. */
export const held = () => (all()[0]?.held ? all()[0] : null);

// The first release gave a version to the first tap alone, and a phone may still hold its taps.
waiting.set(
  all().map((tap, _, [{ version }]) =>
    tap.began
      ? tap
      : {
          ...tap,
          began: { seen: version, at: tap.at },
          fields: [...tap.fields, ["version", version]],
        },
  ),
);

function store(taps) {
  waiting.set(taps);
  changed();
}

/** A held tap that its owner is editing or answering gives its place, and its id, to the new one. */
export function post(tap) {
  const [first, ...behind] = all();
  const made = { ...tap, id: newId(), at: Date.now(), tab: thisTab.get().id, alone: !first };
  if (first?.held?.open !== tap.form) return store([...all(), made]);
  const { id, at, unanswered } = first;
  const same = first.held.asked ? { ...first, fields: tap.fields, held: null } : made;
  store([{ ...same, id, at, unanswered, alone: !behind.length, redone: Date.now() }, ...behind]);
}

export const update = ({ id }, fields) =>
  store(all().map((tap) => (tap.id === id ? { ...tap, ...fields } : tap)));

export const putFirst = (tap) => store([tap, ...all().filter(({ id }) => id !== tap.id)]);

export const remove = ({ id }) => store(all().filter((tap) => tap.id !== id));

function remember({ at, tab }, outcome) {
  outcomes.set([...outcomes.get(), { ...outcome, made: at, tab }].slice(-MOST_REMEMBERED));
}

/** The tap is in the book at this version, whoever put it there. */
export function settle(tap, version) {
  remember(tap, { version });
  settled = [...settled, { ...tap, version }].slice(-MOST_UNSHOWN);
  remove(tap);
}

/** A tap that went unanswered may yet arrive, so the server has to be told. */
export function discard(tap) {
  const hand = tap.ends && tap.began.hand ? tap.began.hand + 1 : tap.leadsTo;
  if (tap.held && hand) remember(tap, { hand, at: Date.now() });
  if (tap.unanswered && !tap.discard) update(tap, { discard: true, held: null });
  else remove(tap);
}

/** What became of the owner's taps that this one comes after, as the server reads it. */
export function ownBefore({ began, tab }) {
  return outcomes
    .get()
    .filter((own) =>
      own.version ? own.version > began.seen : own.made <= began.at && own.at > began.at,
    )
    .filter((own) => own.tab === tab || own.made <= began.at)
    .map((own) => own.version ?? `h${own.hand}`)
    .join(" ");
}

window.addEventListener("storage", changed);
