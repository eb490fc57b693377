// What the user can do with a held tap: answer its question, go back to its form, or delete it.

import { pathOf } from "./network.js";

/** @param {Pick<Dependencies, "tableUrl" | "outbox" | "messages" | "clock" | "page">} dependencies */
export function createHeldActions({ tableUrl, outbox, messages, clock, page }) {
  /**
   * Sends a held tap again, with an answer in the field of this name.
   * @type {(tap: HeldTap, name: string, value: string) => void}
   */
  function answer(tap, name, value) {
    /** @type {Fields} */
    const fields = [...tap.fields.filter(([other]) => other !== name), [name, value]];
    outbox.update(tap, { fields, held: null, redone: clock.now() });
  }

  /** @type {(tap: HeldTap, later: boolean) => void} */
  const putOff = (tap, later) => outbox.update(tap, { held: { ...tap.held, later } });

  /**
   * Shows a held tap's question again. A tap that has none is sent again.
   * @param {HeldTap} tap
   */
  function check(tap) {
    if (tap.held.question) putOff(tap, false);
    else outbox.update(tap, { held: null, redone: clock.now() });
  }

  /**
   * Puts a tap back in its form. It keeps its place in the outbox if other taps are behind it.
   * @param {HeldTap} tap
   */
  async function goBack(tap) {
    if (!tap.typed || tap.discard) return discard(tap);
    putOff(tap, true);
    if (pathOf(page.screen().url) !== pathOf(tap.url)) await page.goTo(tap.url);
    const form = page.form(tap.form);
    if (!form) {
      messages.set(["There is nowhere to change that now, so it is still waiting."]);
      return outbox.notify();
    }
    if (tap.clears && form.began()) form.setAside();
    if (outbox.all().length > 1) outbox.update(tap, { held: { ...tap.held, open: tap.form } });
    else outbox.discard(tap);
    page.refill(tap);
    form.reveal(new Map(tap.fields).get("version") ?? "");
  }

  /** @param {HeldTap} tap */
  function discard(tap) {
    const form = tap.held.open ? page.form(tap.held.open) : null;
    outbox.giveUp(tap);
    form?.clear();
    page.restoreAside();
  }

  /** The last tap, if it may fix the held tap's problem, as seating a player does. */
  function fixingTap() {
    const [held, last] = [outbox.held()?.held, outbox.unsent().at(-1)];
    return held && last && last.at > held.since && pathOf(last.url) !== tableUrl ? last : null;
  }

  /**
   * Sends the fixing tap, and then the held tap again.
   * @param {HeldTap} tap
   */
  function sendFirst(tap) {
    const first = fixingTap();
    if (!first) return;
    outbox.putFirst(first);
    outbox.update(tap, { held: null, asked: false });
  }

  return { answer, putOff, check, goBack, discard, fixingTap, sendFirst };
}
