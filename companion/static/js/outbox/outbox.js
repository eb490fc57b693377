// The queue of taps that the server has not recorded yet. Only the user may discard a tap.

import { storedValue } from "./stored.js";

const MAX_OUTCOMES = 1000;
const MAX_RECORDED = 100;

/**
 * Converts taps stored by the first release, in which only the first tap had a version.
 * @param {(Tap | FirstReleaseTap)[]} taps
 */
function upgradeOldTaps(taps) {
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

/** @param {Pick<Dependencies, "tableUrl" | "storage" | "clock" | "screen" | "newId">} dependencies */
export function createOutbox({ tableUrl, storage, clock, screen, newId }) {
  /** @type {StoredValue<Tap[]>} */
  const waiting = storedValue(storage.local, `outbox:${tableUrl}`, []);
  /** @type {StoredValue<OwnOutcome[]>} */
  const outcomes = storedValue(storage.local, `own:${tableUrl}`, []);
  const thisTab = storedValue(storage.session, "tab", { id: "" });
  /** @type {(Tap & { version: number })[]} */
  let recorded = [];

  if (!thisTab.get().id) thisTab.set({ id: newId() });
  waiting.set(upgradeOldTaps(waiting.get()));

  const changes = new EventTarget();
  const notify = () => void changes.dispatchEvent(new Event("change"));
  const all = () => waiting.get();
  /** The taps that have not been discarded. */
  const unsent = () => all().filter((tap) => !tap.discard);

  /** The taps, recorded or unsent, that the screen does not show yet. */
  function notYetShown() {
    const { version } = screen();
    return [...recorded.filter((tap) => version && tap.version > version), ...unsent()];
  }

  /** The first tap, if it is held. The taps behind it wait. */
  function held() {
    const [first] = all();
    return first?.held ? { ...first, held: first.held } : null;
  }

  /** @param {Tap[]} taps */
  function store(taps) {
    waiting.set(taps);
    notify();
  }

  /**
   * Queues a tap. A tap that edits or answers the held tap takes over its place and id.
   * @param {NewTap} tap
   */
  function add(tap) {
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
  const rememberOutcome = ({ at, tab }, outcome) =>
    outcomes.set([...outcomes.get(), { ...outcome, made: at, tab }].slice(-MAX_OUTCOMES));

  /**
   * Removes a tap that the table has at this version, whichever phone recorded it.
   * @param {Tap} tap
   * @param {number} version
   */
  function markRecorded(tap, version) {
    rememberOutcome(tap, { version });
    recorded = [...recorded, { ...tap, version }].slice(-MAX_RECORDED);
    remove(tap);
  }

  /**
   * Discards a tap. A tap that may have reached the server stays queued until the server is told.
   * @param {Tap} tap
   */
  function discard(tap) {
    const hand = tap.ends && tap.began.hand ? tap.began.hand + 1 : tap.leadsTo;
    if (tap.held && hand) rememberOutcome(tap, { hand, at: clock.now() });
    if (tap.unanswered && !tap.discard) update(tap, { discard: true, held: null });
    else remove(tap);
  }

  /**
   * The `own` field: the outcomes of this phone's earlier taps that the user had not seen.
   * @param {Tap} tap
   */
  function ownOutcomesBefore({ began, tab }) {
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
    notify,
    all,
    unsent,
    notYetShown,
    held,
    add,
    update,
    putFirst,
    remove,
    markRecorded,
    discard,
    ownOutcomesBefore,
  };
}
