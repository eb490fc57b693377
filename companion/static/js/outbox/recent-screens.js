// What the owner of a tap knew on beginning it. Nobody can react to a screen that changed less than
// a second ago, so a tap in that moment is about the screen before.

export const REACTION_MS = 1000;

/** @param {number} hand */
export const handWords = (hand) => (hand ? `Hand ${hand}` : "The next hand");

/** @param {Pick<Parts, "outbox" | "clock" | "screen" | "unsettle">} parts */
export function createMoment({ outbox, clock, screen, unsettle }) {
  /** @type {PastScreen[]} */
  let past = [];

  const recent = () => past.filter(({ until }) => clock.elapsed() - until < REACTION_MS);

  /**
   * The hand that the owner takes to be in play: the screen's, or where their own taps lead from
   * it; 0 if unknown.
   */
  function handInPlay() {
    const { version } = screen();
    let { hand } = screen();
    for (const tap of outbox.unshown()) {
      if (tap.ends) hand &&= tap.began.hand && Math.max(hand, tap.began.hand + 1);
      // A newer screen may or may not show the undo already.
      else if (tap.form === "undo") {
        hand = tap.began.seen === version && !tap.anyway ? tap.leadsTo : 0;
      }
    }
    return hand;
  }

  /** @returns {Began} */
  function begin() {
    return {
      seen: recent().find(({ version }) => version)?.version ?? screen().version,
      at: clock.now(),
      hand: recent().find(({ byOthers }) => byOthers)?.hand ?? handInPlay(),
    };
  }

  /**
   * Notes the screen that is about to change, with its `controls` if a finger may be bound for
   * them.
   * @param {Pick<PastScreen, "byOthers" | "controls">} change
   */
  function leave({ byOthers, controls }) {
    const [{ version }, hand] = [screen(), handInPlay()];
    // After a tap on a pad, the owner's finger is bound for nothing that was there before.
    const earlier = recent().map((old) => (controls ? old : { ...old, controls: null }));
    past = [...earlier, { version, hand, byOthers, controls, until: clock.elapsed() }];
    if (controls) unsettle();
  }

  /**
   * Another screen is about to take the place of this one, and its owner has stopped looking for
   * it.
   * @param {Controls} controls
   */
  function surprise(controls) {
    past = [...recent(), { byOthers: true, controls, until: clock.elapsed() }];
    unsettle();
  }

  /** The screen that a finger coming down now was aimed at, if that is no longer the one shown. */
  const aimedAt = () => recent().find(({ controls }) => controls);

  /** The owner has asked for another screen, and is looking for it. */
  function forget() {
    past = [];
  }

  return { handInPlay, begin, leave, surprise, aimedAt, forget };
}
