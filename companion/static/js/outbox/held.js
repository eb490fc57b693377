// What its owner can do with a held tap: edit it, answer its question, record it anyway, discard
// it.

import { handWords } from "./recent-screens.js";
import { pathOf } from "./network.js";

/** @param {HeldTap} tap */
export const canEdit = (tap) => !tap.discard && !tap.held.asked && tap.typed;

/** @param {Pick<Parts, "table" | "outbox" | "clock" | "page">} parts */
export function createHeldActions({ table, outbox, clock, page }) {
  /** @param {HeldTap} tap */
  async function edit(tap) {
    if (page.screen().url !== tap.url) await page.goTo(tap.url);
    const form = page.form(tap.form);
    if (!form) {
      const why = `${tap.held.why} Its form is gone for now, so it cannot be edited.`;
      return outbox.update(tap, { typed: false, held: { ...tap.held, why } });
    }
    if (form.began() && !tap.held.open) form.setAside();
    outbox.update(tap, { held: { ...tap.held, open: tap.form } });
    page.refill(tap);
    form.reveal(new Map(tap.fields).get("version") ?? "");
  }

  /** @param {HeldTap} tap */
  function discard(tap) {
    const { asked, open } = tap.held;
    const form = open && !asked ? page.form(open) : null;
    outbox.discard(tap);
    form?.clear();
    page.restoreAside();
  }

  /** The last tap, if it was made to clear the way for the held one: seating a player, say. */
  function remedy() {
    const [held, last] = [outbox.held()?.held, outbox.unsent().at(-1)];
    return held && !held.asked && last && last.at > held.since && pathOf(last.url) !== table
      ? last
      : null;
  }

  /**
   * Sends the remedy, and then the held tap again.
   * @param {HeldTap} tap
   */
  function sendFirst(tap) {
    const first = remedy();
    if (!first) return;
    outbox.putFirst(first);
    outbox.update(tap, { held: null });
  }

  /**
   * Sends a held tap again, "anyway" if it clashed. If it then raises a question, that is shown at
   * once.
   * @param {HeldTap} tap
   */
  function sendAgain(tap) {
    const anyway = tap.anyway || tap.held.at;
    const { hand } = page.screen();
    // It will end the hand in play, and the rest come after it. Those for a hand that the table has
    // already keep their numbers, since they may be in.
    const moved = outbox
      .all()
      .filter(({ id, began }) => id === tap.id || (hand && began.hand >= hand));
    for (const later of anyway && tap.ends ? moved : []) {
      const says = later.ends
        ? later.says.replace(handWords(later.began.hand), handWords(0))
        : later.says;
      outbox.update(later, { says, began: { ...later.began, hand: 0 } });
    }
    outbox.update(tap, { held: null, anyway, redone: clock.now() });
  }

  return { edit, discard, remedy, sendFirst, sendAgain };
}
