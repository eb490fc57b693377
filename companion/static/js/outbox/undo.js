// Undo and Redo are about unsent taps first, which the server knows nothing of.

import { kept } from "./stored.js";

/** @param {Pick<Parts, "table" | "storage" | "outbox" | "moment" | "page">} parts */
export function createUndoing({ table, storage, outbox, moment, page }) {
  /**
   * What Undo took back since anyone's last entry: an unsent tap, or null for what the server
   * undid.
   * @type {Kept<(Tap | null)[]>}
   */
  const undone = kept(storage.session, `undone:${table}`, []);

  /** The unsent tap that Undo would take back, if that is not left to the server. */
  function toUndo() {
    const last = outbox.unsent().at(-1);
    return last?.form === "undo" ? undefined : last;
  }

  /** The unsent tap that Redo would put back. */
  const toRedo = () => undone.get()[0];

  /** Discards the last unsent tap. A result returns to its form. */
  function takeBackLast() {
    const last = outbox.unsent().at(-1);
    if (!last) return;
    outbox.discard({ ...last, held: null });
    const form = page.form(last.form);
    if (!last.clears || !form) return;
    if (form.began() && last.held?.open !== last.form) form.setAside();
    page.refill({ ...last, began: moment.begin() });
  }

  /** Takes back the last unsent tap so that Redo can put it back. Gives whether there was one. */
  function undoLast() {
    const last = toUndo();
    if (!last) return false;
    undone.set([
      { ...last, held: null, unanswered: false, anyway: null, redone: null },
      ...undone.get(),
    ]);
    takeBackLast();
    return true;
  }

  /**
   * Keeps count of what has been undone, and gives the tap to make in this one's place.
   * @param {NewTap} tap
   */
  function inTurn(tap) {
    const [last, ...earlier] = undone.get();
    undone.set(
      tap.form !== "undo" ? [] : tap.button === "undo" ? [null, ...undone.get()] : earlier,
    );
    return (tap.form === "undo" && tap.button === "redo" && last) || tap;
  }

  /**
   * Another phone's entry leaves nothing to redo.
   * @param {ScreenChange} change
   */
  function screenLeaving({ byOthers }) {
    if (byOthers) undone.set([]);
  }

  return { toUndo, toRedo, takeBackLast, undoLast, inTurn, screenLeaving };
}
