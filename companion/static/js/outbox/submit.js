// Adds a new tap to the outbox, unless it is blank, a duplicate, or an Undo of an unsent tap.

import { REACTION_MS } from "./recent-screens.js";

/** @param {NewTap} tap */
const goesBack = (tap) => tap.fields.some(([name]) => name === "back");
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
    if (tap.form === "answer" && !goesBack(tap)) page.forgetAnswered();
    outbox.add(tap);
    page.restoreAside();
  }

  return function submitTap(tap) {
    const held = outbox.held();
    messages.set([]);
    if (tap.form === "undo" && tap.button === "undo" && undoStack.undoLast()) return;
    if (held?.held.open === "answer" && goesBack(tap)) {
      outbox.update(held, { held: { ...held.held, open: null } });
      page.goTo(tap.url);
      return;
    }
    const duplicate = waitingDuplicate(tap);
    if (!isBlank(tap) && !duplicate) return add(undoStack.track(tap));
    if (isBlank(tap)) {
      messages.set(["There are no numbers to save yet."]);
    } else if (duplicate && (tap.typed || clock.now() - duplicate.at > REACTION_MS)) {
      messages.set(["That is waiting to be sent already. Delete takes it back."]);
    }
    outbox.notify();
  };
}
