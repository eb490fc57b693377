// The queue of taps that the server has not recorded yet. Only the user may discard a tap.

import { pathOf } from "./network.js";
import { adoptTaps } from "./other-outboxes.js";
import { handLabel } from "./recent-screens.js";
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

/**
 * Moves taps along after the result of hand `meant` was saved as hand `saved`. Taps for hands that
 * the table had finished keep their numbers, since they may be recorded already.
 * @type {(taps: Tap[], meant: number, saved: number) => Tap[]}
 */
function renumbered(taps, meant, saved) {
  return taps.map((tap) => {
    const was = tap.began.hand;
    if (was <= meant || was < saved) return tap;
    const hand = was + Math.min(saved - meant, 1);
    const says = tap.ends ? tap.says.replace(handLabel(was), handLabel(hand)) : tap.says;
    return { ...tap, says, began: { ...tap.began, hand } };
  });
}

/** @param {Tap} tap */
export const takesBack = (tap) => tap.form === "undo" || Boolean(tap.discard);
/** @param {NewTap} tap */
export const answersOf = (tap) =>
  tap.fields.filter(([name]) => name.startsWith("answer-")).map(([, value]) => value);

/** @param {Pick<Dependencies, "tableUrl" | "table" | "storage" | "clock" | "screen" | "newId">} dependencies */
export function createOutbox({ tableUrl, table, storage, clock, screen, newId }) {
  /** @type {StoredValue<Tap[]>} */
  const waiting = storedValue(storage.local, `outbox:${tableUrl}`, []);
  /** @type {StoredValue<OwnOutcome[]>} */
  const outcomes = storedValue(storage.local, `own:${tableUrl}`, []);
  const thisTab = storedValue(storage.session, "tab", { id: "" });
  /** @type {(Tap & { version: number })[]} */
  let recorded = [];

  if (!thisTab.get().id) thisTab.set({ id: newId() });
  adoptTaps(storage.local, tableUrl, table.id);
  // What held a tap on an earlier page may no longer be true, so the tap is sent again.
  waiting.set(
    upgradeOldTaps(waiting.get()).map((tap) => ({
      ...tap,
      table: table.id,
      held: tap.held?.open === tap.form ? tap.held : null,
    })),
  );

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
   * Queues a tap. A tap that edits the held tap takes over its place and id.
   * @param {NewTap} tap
   */
  function add(tap) {
    const [first, ...behind] = all();
    const where = { tab: thisTab.get().id, table: table.id, subject: table.subject };
    const made = { ...tap, ...where, id: newId(), at: clock.now(), alone: !first };
    if (!first) return store([made]);
    if (first.held?.open !== tap.form) {
      // What to ask about an undo depends on whether its hand has been entered again.
      const held = tap.ends && takesBack(first) ? null : first.held;
      // Play cannot be saved behind a question that was put off, so the question comes back.
      const later = Boolean(held?.later) && pathOf(tap.url) !== tableUrl;
      return store([{ ...first, held: held && { ...held, later } }, ...behind, made]);
    }
    const { id, at, unanswered } = first;
    store([{ ...made, id, at, unanswered, alone: !behind.length, redone: clock.now() }, ...behind]);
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
    const answers = answersOf(tap);
    // A late undo that became a correction is not what this phone's later taps took it to be.
    const isCorrection = tap.form === "undo" && answers.length > 0;
    rememberOutcome(tap, isCorrection ? { corrected: version } : { version });
    if (!answers.length) recorded = [...recorded, { ...tap, version }].slice(-MAX_RECORDED);
    const [, savedAs] = answers.join().match(/ as-hand-(\d+)/) ?? [];
    const rest = all().filter(({ id }) => id !== tap.id);
    store(savedAs && tap.began.hand ? renumbered(rest, tap.began.hand, Number(savedAs)) : rest);
  }

  /**
   * Discards a tap. A tap that may have reached the server stays queued until the server is told.
   * @param {Tap} tap
   */
  function discard(tap) {
    if (!tap.unanswered || tap.discard) return remove(tap);
    const fields = tap.fields.filter(([name]) => !name.startsWith("answer-"));
    update(tap, { discard: true, held: null, fields });
  }

  /**
   * Discards a tap that the server did not take. The taps behind it still mean the same hands.
   * @param {Tap} tap
   */
  function giveUp(tap) {
    const hand = tap.ends && tap.began.hand ? tap.began.hand + 1 : tap.leadsTo;
    if (hand && !tap.discard) rememberOutcome(tap, { hand, at: clock.now() });
    discard(tap);
  }

  /** @param {number} version */
  const isOwn = (version) =>
    outcomes.get().some((own) => (own.version ?? own.corrected) === version);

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
    giveUp,
    isOwn,
    ownOutcomesBefore,
  };
}
