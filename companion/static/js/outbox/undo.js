// Undo and Redo, which act on unsent taps before they go to the server.

import { storedValue } from "./stored.js";

/** @param {Pick<Dependencies, "tableUrl" | "storage" | "outbox" | "messages" | "recentScreens" | "page">} dependencies */
export function createUndoStack({ tableUrl, storage, outbox, messages, recentScreens, page }) {
  /**
   * The undone taps, newest first. Null stands for an entry that the server undid.
   * @type {StoredValue<(Tap | null)[]>}
   */
  const undone = storedValue(storage.session, `undone:${tableUrl}`, []);

  /** The unsent tap that Undo would take back, if any. */
  function toUndo() {
    const last = outbox.unsent().at(-1);
    return last?.form === "undo" ? undefined : last;
  }

  /** The unsent tap that Redo would put back, if any. */
  const toRedo = () => undone.get()[0];

  /** Discards the last unsent tap. A result returns to its form. */
  function discardLast() {
    const last = outbox.unsent().at(-1);
    if (!last) return;
    outbox.discard(last);
    const form = page.form(last.form);
    if (!last.clears || !form) return;
    if (form.began() && last.held?.open !== last.form) form.setAside();
    page.refill({ ...last, began: recentScreens.tapStart() });
  }

  /** Discards the last unsent tap and keeps it for Redo. Returns whether there was one. */
  function undoLast() {
    const last = toUndo();
    if (!last) return false;
    undone.set([
      { ...last, held: null, unanswered: false, waited: false, redone: null },
      ...undone.get(),
    ]);
    discardLast();
    return true;
  }

  /** Returns a result that does not add up to its form, since the server cannot say so now. */
  function returnDoubtful() {
    const last = outbox.unsent().at(-1);
    if (!last?.doubt || last.held || !page.form(last.form) || page.form(last.form)?.began()) return;
    messages.set([`Not saved. ${last.doubt}`]);
    discardLast();
  }

  /**
   * Updates the stack for a new tap. Returns the tap to queue, which for Redo may be an undone tap.
   * @param {NewTap} tap
   */
  function track(tap) {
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

  return { toUndo, toRedo, discardLast, undoLast, returnDoubtful, track, screenLeaving };
}
