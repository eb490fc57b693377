// The taps that have been made and are not yet in the book, in order. Only their owner drops one.

import { kept } from "./stored.js";

const MOST_REMEMBERED = 1000;
const MOST_UNSHOWN = 100;

/**
 * The first release gave a version to the first tap alone, and a phone may still hold its taps.
 * @param {(Tap | FirstReleaseTap)[]} taps
 */
function upgraded(taps) {
  return taps.map((tap) => {
    if ("began" in tap) return tap;
    const version = String(taps[0].version);
    const began = { seen: Number(version), at: tap.at, hand: 0 };
    return /** @type {Tap} */ ({
      ...tap,
      version: undefined,
      began,
      fields: [...tap.fields, ["version", version]],
    });
  });
}

/** @param {Pick<Parts, "table" | "storage" | "clock" | "screen" | "newId">} parts */
export function createOutbox({ table, storage, clock, screen, newId }) {
  /** @type {Kept<Tap[]>} */
  const waiting = kept(storage.local, `outbox:${table}`, []);
  /** @type {Kept<OwnOutcome[]>} */
  const outcomes = kept(storage.local, `own:${table}`, []);
  const thisTab = kept(storage.session, "tab", { id: "" });
  /** @type {(Tap & { version: number })[]} */
  let settled = [];

  if (!thisTab.get().id) thisTab.set({ id: newId() });
  waiting.set(upgraded(waiting.get()));

  const changes = new EventTarget();
  const changed = () => void changes.dispatchEvent(new Event("change"));
  const all = () => waiting.get();
  /** The taps that are still meant. */
  const unsent = () => all().filter((tap) => !tap.discard);

  /** The taps that the screen does not show yet: some that are in the book, and then the unsent. */
  function unshown() {
    const { version } = screen();
    return [...settled.filter((tap) => version && tap.version > version), ...unsent()];
  }

  /** The first tap, if the server has turned it back. Those behind it wait. */
  function held() {
    const [first] = all();
    return first?.held ? { ...first, held: first.held } : null;
  }

  /** @param {Tap[]} taps */
  function store(taps) {
    waiting.set(taps);
    changed();
  }

  /**
   * A held tap that its owner is editing or answering gives its place, and its id, to the new one.
   * @param {NewTap} tap
   */
  function post(tap) {
    const [first, ...behind] = all();
    const made = { ...tap, id: newId(), at: clock.now(), tab: thisTab.get().id, alone: !first };
    if (first?.held?.open !== tap.form) return store([...all(), made]);
    const { id, at, unanswered } = first;
    const same = first.held.asked ? { ...first, fields: tap.fields, held: null } : made;
    store([{ ...same, id, at, unanswered, alone: !behind.length, redone: clock.now() }, ...behind]);
  }

  /** @type {(tap: Tap, fields: Partial<Tap>) => void} */
  const update = ({ id }, fields) =>
    store(all().map((tap) => (tap.id === id ? { ...tap, ...fields } : tap)));

  /** @param {Tap} tap */
  const putFirst = (tap) => store([tap, ...all().filter(({ id }) => id !== tap.id)]);

  /** @param {Tap} tap */
  const remove = ({ id }) => store(all().filter((tap) => tap.id !== id));

  /** @type {(tap: Tap, outcome: Partial<OwnOutcome>) => void} */
  const remember = ({ at, tab }, outcome) =>
    outcomes.set([...outcomes.get(), { ...outcome, made: at, tab }].slice(-MOST_REMEMBERED));

  /**
   * The tap is in the book at this version, whoever put it there.
   * @param {Tap} tap
   * @param {number} version
   */
  function settle(tap, version) {
    remember(tap, { version });
    settled = [...settled, { ...tap, version }].slice(-MOST_UNSHOWN);
    remove(tap);
  }

  /**
   * A tap that went unanswered may yet arrive, so the server has to be told.
   * @param {Tap} tap
   */
  function discard(tap) {
    const hand = tap.ends && tap.began.hand ? tap.began.hand + 1 : tap.leadsTo;
    if (tap.held && hand) remember(tap, { hand, at: clock.now() });
    if (tap.unanswered && !tap.discard) update(tap, { discard: true, held: null });
    else remove(tap);
  }

  /**
   * What became of the owner's taps that this one comes after, as the server reads it.
   * @param {Tap} tap
   */
  function ownBefore({ began, tab }) {
    return outcomes
      .get()
      .filter(({ version, made, at = 0 }) =>
        version ? version > began.seen : made <= began.at && at > began.at,
      )
      .filter((own) => own.tab === tab || own.made <= began.at)
      .map((own) => own.version ?? `h${own.hand}`)
      .join(" ");
  }

  return {
    changes,
    changed,
    all,
    unsent,
    unshown,
    held,
    post,
    update,
    putFirst,
    remove,
    settle,
    discard,
    ownBefore,
  };
}
