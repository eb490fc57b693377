// Adds a new tap to the outbox, unless it is blank, a duplicate, an Undo of an unsent tap, or a
// result that does not add up while the server cannot say so.

import { REACTION_MS } from "./recent-screens.js";

const SECOND_PRESS_MS = 3 * REACTION_MS;

/** @param {NewTap} tap */
const contentOf = (tap) => JSON.stringify(tap.fields.filter(([name]) => name !== "version"));
/** @param {NewTap} tap */
const isBlank = (tap) =>
  tap.ends && !tap.values.some(([name, value]) => /^p\d/.test(name) && value);

/**
 * @param {Pick<Dependencies, "outbox" | "messages" | "undoStack" | "clock" | "page">} dependencies
 * @returns {Dependencies["submitTap"]}
 */
export function createSubmitTap({ outbox, messages, undoStack, clock, page }) {
  let addedAt = -Infinity;

  /**
   * An identical tap that is waiting to be sent in this hand.
   * @param {NewTap} tap
   */
  function waitingDuplicate(tap) {
    const taps = outbox.unsent();
    const inHand = taps.slice(taps.findLastIndex((other) => other.ends || other.repeats) + 1);
    const last = inHand.findLast((other) => other.form === tap.form && !other.held?.open);
    return !tap.repeats && last && contentOf(last) === contentOf(tap) ? last : null;
  }

  /** @param {NewTap} tap */
  function add(tap) {
    const form = page.form(tap.form);
    form?.closeDialog();
    if (tap.clears) form?.clear();
    outbox.add(tap);
    addedAt = clock.elapsed();
    page.restoreAside();
  }

  return function submitTap(tap) {
    // Saving clears the tiles, so a second press of Save finds them blank.
    if (isBlank(tap) && clock.elapsed() - addedAt < SECOND_PRESS_MS) return;
    messages.set([]);
    if (tap.form === "undo" && tap.button === "undo" && undoStack.undoLast()) return;
    const duplicate = waitingDuplicate(tap);
    const doubt = page.isCutOff() && tap.doubt;
    if (!isBlank(tap) && !duplicate && !doubt) return add(undoStack.track(tap));
    if (isBlank(tap)) {
      messages.set(["There are no numbers to save yet."]);
    } else if (doubt) {
      messages.set([`Not saved. ${doubt}`]);
    } else if (duplicate && (tap.typed || clock.now() - duplicate.at > REACTION_MS)) {
      messages.set(["That is waiting to be sent already. Delete takes it back."]);
    }
    outbox.notify();
  };
}
