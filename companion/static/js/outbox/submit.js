// Decides what a new tap does. Most go into the outbox, but not a blank one, one that is waiting
// there already, or an Undo of one that is unsent.

import { REACTION_MS } from "./recent-screens.js";

/** @param {NewTap} tap */
const goesBack = (tap) => tap.fields.some(([name]) => name === "back");
/** @param {NewTap} tap */
const contentOf = (tap) => JSON.stringify(tap.fields.filter(([name]) => name !== "version"));
/** @param {NewTap} tap */
const isBlank = (tap) =>
  tap.ends && !tap.values.some(([name, value]) => /^p\d/.test(name) && value);

/**
 * @param {Pick<Parts, "outbox" | "told" | "undoing" | "clock" | "page">} parts
 * @returns {Parts["makeTap"]}
 */
export function createTapMaker({ outbox, told, undoing, clock, page }) {
  /**
   * The same tap, if it is still waiting to be sent in this hand.
   * @param {NewTap} tap
   */
  function pendingLike(tap) {
    const taps = outbox.unsent();
    const inHand = taps.slice(taps.findLastIndex((other) => other.ends || other.repeats) + 1);
    const last = inHand.findLast((other) => other.form === tap.form && !other.held?.open);
    return !tap.repeats && last && contentOf(last) === contentOf(tap) ? last : null;
  }

  /** @param {NewTap} tap */
  function post(tap) {
    const form = page.form(tap.form);
    form?.closeDialog();
    if (tap.clears) form?.clear();
    if (tap.form === "answer" && !goesBack(tap)) page.forgetAsked();
    outbox.post(tap);
    page.restoreAside();
  }

  return function makeTap(tap) {
    const held = outbox.held();
    told.set([]);
    if (tap.form === "undo" && tap.button === "undo" && undoing.undoLast()) return;
    if (held?.held.open === "answer" && goesBack(tap)) {
      outbox.update(held, { held: { ...held.held, open: null } });
      page.goTo(tap.url);
      return;
    }
    const twin = pendingLike(tap);
    if (!isBlank(tap) && !twin) return post(undoing.inTurn(tap));
    if (isBlank(tap)) {
      told.set(["There are no numbers to save yet."]);
    } else if (twin && (tap.typed || clock.now() - twin.at > REACTION_MS)) {
      told.set(["That is waiting to be sent already. Discard takes it back."]);
    }
    outbox.changed();
  };
}
