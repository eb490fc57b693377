// What its owner can do with a held tap: edit it, answer its question, record it anyway, discard it.

import { clearForm, isHalfFilled, refill, restoreAside, setAside } from "./drafts.js";
import { handWords } from "./moment.js";
import * as outbox from "./outbox.js";
import { goTo } from "./screen.js";
import { app, pathOf, screen } from "./shown.js";

export const canEdit = (tap) => !tap.discard && !tap.held.asked && tap.typed;

export async function edit(tap) {
  if (screen().dataset.url !== tap.url) await goTo(tap.url);
  const form = document.getElementById(tap.form);
  if (!form)
    return outbox.update(tap, {
      typed: false,
      held: {
        ...tap.held,
        why: `${tap.held.why} Its form is gone for now, so it cannot be edited.`,
      },
    });
  if (isHalfFilled(form) && !tap.held.open) setAside(form);
  outbox.update(tap, { held: { ...tap.held, open: tap.form } });
  refill(tap);
  form.elements.version.value = new Map(tap.fields).get("version"); // Its values are of that time.
  form.closest("details")?.setAttribute("open", "");
  form.scrollIntoView({ block: "nearest" });
}

export function discard(tap) {
  const form = !tap.held.asked && document.getElementById(tap.held.open);
  outbox.discard(tap);
  if (form) clearForm(form);
  restoreAside();
}

/** The last tap, if it was made to clear the way for the held one: seating a player, say. */
export function remedy() {
  const [held, last] = [outbox.held()?.held, outbox.unsent().at(-1)];
  return held && !held.asked && last?.at > held.since && pathOf(last.url) !== app.dataset.table
    ? last
    : null;
}

export function sendFirst(tap) {
  outbox.putFirst(remedy());
  outbox.update(tap, { held: null });
}

/** If it then raises a question, that is shown at once. */
export function sendAgain(tap) {
  const anyway = tap.anyway || tap.held.at;
  // It will end the hand in play, and the rest come after it. Those for a hand that the table has
  // already keep their numbers, since they may be in.
  const moves = (other) => other.id === tap.id || other.began.hand >= Number(screen().dataset.hand);
  for (const later of anyway && tap.ends ? outbox.all().filter(moves) : []) {
    const says = later.ends
      ? later.says.replace(handWords(later.began.hand), handWords(0))
      : later.says;
    outbox.update(later, { says, began: { ...later.began, hand: 0 } });
  }
  outbox.update(tap, { held: null, anyway, redone: Date.now() });
}
