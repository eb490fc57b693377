// Remembers the screens of the last second. Nobody reacts faster than that, so a tap just after a
// change is about the screen before.

export const REACTION_MS = 1000;

/** @param {number} hand */
export const handLabel = (hand) => (hand ? `Hand ${hand}` : "The next hand");

/** @param {Pick<Dependencies, "outbox" | "clock" | "screen" | "markJustChanged">} dependencies */
export function createRecentScreens({ outbox, clock, screen, markJustChanged }) {
  /** @type {PastScreen[]} */
  let past = [];

  const recent = () => past.filter(({ until }) => clock.elapsed() - until < REACTION_MS);

  /** The hand in play once the user's own taps are counted, or 0 if that is unknown. */
  function handInPlay() {
    const { version } = screen();
    let { hand } = screen();
    for (const tap of outbox.notYetShown()) {
      if (tap.ends) hand &&= tap.began.hand && Math.max(hand, tap.began.hand + 1);
      // A newer screen may or may not show the undo already.
      else if (tap.form === "undo") {
        hand = tap.began.seen === version ? tap.leadsTo : 0;
      }
    }
    return hand;
  }

  /**
   * What the user knows now, for a tap or a draft that they are starting.
   * @returns {TapStart}
   */
  function tapStart() {
    return {
      seen: recent().find(({ version }) => version)?.version ?? screen().version,
      at: clock.now(),
      hand: recent().find(({ byOthers }) => byOthers)?.hand ?? handInPlay(),
    };
  }

  /**
   * Remembers a screen that is about to be redrawn. Pass `controls` if the user may be aiming at
   * them, and `isReplaced` if the next screen is a different one that the user no longer expects.
   * @param {Pick<PastScreen, "byOthers" | "controls"> & { isReplaced?: boolean }} change
   */
  function remember({ byOthers, controls, isReplaced }) {
    const shown = isReplaced ? {} : { version: screen().version, hand: handInPlay() };
    // After a tap on a pad, the user is no longer aiming at any earlier screen.
    const earlier = recent().map((old) => (controls ? old : { ...old, controls: null }));
    past = [...earlier, { ...shown, byOthers, controls, until: clock.elapsed() }];
    if (controls) markJustChanged();
  }

  /** The earlier screen that a click would now be aimed at, if any. */
  const aimedAt = () => recent().find(({ controls }) => controls);

  function forget() {
    past = [];
  }

  return { handInPlay, tapStart, remember, aimedAt, forget };
}
