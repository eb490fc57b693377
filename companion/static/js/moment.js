// What the owner of a tap knew on beginning it. Nobody can react to a screen that changed less than
// a second ago, so a tap in that moment is about the screen before.

import * as outbox from "./outbox.js";
import { app, screen } from "./shown.js";

export const REACTION_MS = 1000;

let past = [];
let timer = null;

const recent = () => past.filter(({ until }) => performance.now() - until < REACTION_MS);

/** The hand that the owner takes to be in play: the screen's, or where their own taps lead from it; 0 if unknown. */
export function handInPlay() {
  const version = Number(screen().dataset.version);
  let hand = Number(screen().dataset.hand ?? 0);
  for (const tap of outbox.unshown()) {
    if (tap.ends) hand &&= tap.began.hand && Math.max(hand, tap.began.hand + 1);
    // A newer screen may or may not show the undo already.
    else if (tap.form === "undo")
      hand = tap.began.seen === version && !tap.anyway ? tap.leadsTo : 0;
  }
  return hand;
}

export function begin() {
  const seen = Number((recent().find(({ version }) => version) ?? screen().dataset).version);
  return {
    seen,
    at: Date.now(),
    hand: recent().find(({ byOthers }) => byOthers)?.hand ?? handInPlay(),
  };
}

/** Notes the screen that is about to change, with its `controls` if a finger may be bound for them. */
export function leave({ byOthers, controls }) {
  const [{ version }, hand] = [screen().dataset, handInPlay()];
  // After a tap on a pad, the owner's finger is bound for nothing that was there before.
  const earlier = recent().map((old) => (controls ? old : { ...old, controls: null }));
  past = [...earlier, { version, hand, byOthers, controls, until: performance.now() }];
  if (controls) unsettle();
}

/** Another screen is about to take the place of this one, and its owner has stopped looking for it. */
export function surprise(controls) {
  past = [...recent(), { byOthers: true, controls, until: performance.now() }];
  unsettle();
}

/** The screen that a finger coming down now was aimed at, if that is no longer the one shown. */
export const aimedAt = () => recent().find(({ controls }) => controls);

/** The owner has asked for another screen, and is looking for it. */
export function forget() {
  past = [];
}

export function unsettle() {
  app.dataset.unsettled = "";
  clearTimeout(timer);
  timer = setTimeout(() => delete app.dataset.unsettled, REACTION_MS);
}

export const handWords = (hand) => (hand ? `Hand ${hand}` : "The next hand");
