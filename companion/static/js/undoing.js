// Undo and Redo are about unsent taps first, which the server knows nothing of.

import { isHalfFilled, refill, setAside } from "./drafts.js";
import { kept } from "./kept.js";
import { begin } from "./moment.js";
import * as outbox from "./outbox.js";
import { app } from "./shown.js";

/** What Undo took back since anyone's last entry: an unsent tap, or null for what the server undid. */
const undone = kept("sessionStorage", `undone:${app.dataset.table}`, []);

/** The unsent tap that Undo would take back, if that is not left to the server. */
export function toUndo() {
  const last = outbox.unsent().at(-1);
  return last?.form === "undo" ? undefined : last;
}

/** The unsent tap that Redo would put back. */
export const toRedo = () => undone.get()[0];

/** Discards the last unsent tap. A result returns to its form. */
export function takeBackLast() {
  const last = outbox.unsent().at(-1);
  outbox.discard({ ...last, held: null });
  const form = document.getElementById(last.form);
  if (!last.clears || !form) return;
  if (isHalfFilled(form) && last.held?.open !== form.id) setAside(form);
  refill({ ...last, began: begin() });
}

/** Takes back the last unsent tap so that Redo can put it back. */
export function undoLast() {
  undone.set([
    { ...toUndo(), held: null, unanswered: false, anyway: null, redone: null },
    ...undone.get(),
  ]);
  takeBackLast();
}

/** Keeps count of what has been undone, and gives the tap to make in this one's place. */
export function inTurn(tap) {
  const [last, ...earlier] = undone.get();
  undone.set(tap.form !== "undo" ? [] : tap.button === "undo" ? [null, ...undone.get()] : earlier);
  return (tap.form === "undo" && tap.button === "redo" && last) || tap;
}

app.addEventListener("screenleaving", ({ detail: { byOthers } }) => byOthers && undone.set([]));
