// What the user can do with a held tap: edit it, send it again or discard it.

import { pathOf } from "./network.js";
import { handLabel } from "./recent-screens.js";

/** @param {HeldTap} tap */
export const canEdit = (tap) => !tap.discard && !tap.held.asked && tap.typed;

/** @param {Pick<Dependencies, "tableUrl" | "outbox" | "clock" | "page">} dependencies */
export function createHeldActions({ tableUrl, outbox, clock, page }) {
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

  /** The last tap, if it may fix the held tap's problem, as seating a player does. */
  function fixingTap() {
    const [held, last] = [outbox.held()?.held, outbox.unsent().at(-1)];
    return held && !held.asked && last && last.at > held.since && pathOf(last.url) !== tableUrl
      ? last
      : null;
  }

  /**
   * Sends the fixing tap, and then the held tap again.
   * @param {HeldTap} tap
   */
  function sendFirst(tap) {
    const first = fixingTap();
    if (!first) return;
    outbox.putFirst(first);
    outbox.update(tap, { held: null });
  }

  /**
   * Sends a held tap again, to be recorded anyway if it clashed.
   * @param {HeldTap} tap
   */
  function sendAgain(tap) {
    const anyway = tap.anyway || tap.held.at;
    const { hand } = page.screen();
    // A result recorded anyway ends the hand in play, so later taps lose their hand numbers. Taps
    // for finished hands keep theirs, since they may be recorded already.
    const moved = outbox
      .all()
      .filter(({ id, began }) => id === tap.id || (hand && began.hand >= hand));
    for (const later of anyway && tap.ends ? moved : []) {
      const says = later.ends
        ? later.says.replace(handLabel(later.began.hand), handLabel(0))
        : later.says;
      outbox.update(later, { says, began: { ...later.began, hand: 0 } });
    }
    outbox.update(tap, { held: null, anyway, redone: clock.now() });
  }

  return { edit, discard, fixingTap, sendFirst, sendAgain };
}
