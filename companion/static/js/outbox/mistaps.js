// Gives a tap to the control that its owner aimed at, whatever has come under the finger since.

import { REACTION_MS } from "./recent-screens.js";

export const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 20;

/**
 * @param {Pick<Parts, "outbox" | "told" | "moment" | "makeTap" | "clock" | "screen"
 *   | "controlsNow" | "unsettle">} parts
 */
export function createAim({ outbox, told, moment, makeTap, clock, screen, controlsNow, unsettle }) {
  /** @type {LastPress | null} */
  let last = null;
  let askedAt = -Infinity;

  /** The milliseconds since a time, which are endless if it has not come. */
  const since = (time = -Infinity) => clock.elapsed() - time;

  /**
   * On the pads a scorer knows what comes next, and goes on at once. Anywhere else they have to
   * look.
   * @param {ScreenChange} change
   */
  function screenLeaving({ stays, byOthers = false, asks }) {
    const isLooking = !byOthers && (asks || !last?.onPad);
    if (isLooking && last && !last.answeredAt) {
      last.answeredAt = clock.elapsed();
      unsettle();
    }
    if (last && !byOthers) last.redrawnAt ??= clock.elapsed();
    if (stays) {
      moment.leave({ byOthers, controls: byOthers || isLooking ? controlsNow(true) : null });
    } else if (since(askedAt) < REACTION_MS) moment.forget();
    else moment.surprise(controlsNow(false)); // The finger may be bound for either screen.
  }

  /**
   * The control of the screen before that was under this finger, or had the keyboard.
   * @param {Click} click
   */
  function meantBy({ x, y, scrolled, byFinger, button }) {
    const controls = moment.aimedAt()?.controls;
    if (!controls) return undefined;
    const yThen = y + scrolled - controls.scrolled;
    return controls.buttons.find(({ box, element }) =>
      byFinger
        ? box.left <= x && x <= box.right && box.top <= yThen && yThen <= box.bottom
        : element === button?.element,
    );
  }

  /**
   * The second half of a double tap would repeat the first, or land on whatever that brought up.
   * But another control that was there already is meant, and so is one that is made for tapping
   * again.
   * @param {Click} click
   */
  function isSecondHalf(click) {
    const { x, y, byFinger, button } = click;
    if (!last || !byFinger || Math.hypot(x - last.x, y - last.y) >= DOUBLE_TAP_PX) return false;
    if (since(last.answeredAt) < REACTION_MS) {
      return (meantBy(click) ?? last).meaning === last.meaning;
    }
    const { at, redrawnAt = at, place, placesInReach } = last;
    const wasSlow = redrawnAt - at > DOUBLE_TAP_MS && since(redrawnAt) < DOUBLE_TAP_MS;
    if (wasSlow && button && !placesInReach.has(button.place)) return true;
    if (since(at) > DOUBLE_TAP_MS) return false;
    if (!button) return true;
    return button.place === place ? !button.repeats : !placesInReach.has(button.place);
  }

  /**
   * Deals with a tap that was aimed at the screen before, unless this one means the same there.
   * @param {Click} click
   */
  function wentAstray(click) {
    const { button, dialog } = click;
    const { controls, byOthers } = moment.aimedAt() ?? {};
    if (!controls || (dialog && dialog !== controls.dialog)) return false;
    const meant = meantBy(click);
    if (meant ? meant.meaning === button?.meaning : !(button && byOthers)) return false;
    if (!meant?.tap || !screen().version) {
      told.set(["The screen changed just as you tapped, so nothing was recorded."]);
      outbox.changed();
    } else if (byOthers || meant.meaning !== last?.meaning) {
      makeTap(meant.tap);
    }
    return true;
  }

  /**
   * Gives whether a click may go on to what it landed on. If not, it has been dealt with.
   * @param {Click} click
   */
  function allows(click) {
    if ((!click.onStatus && isSecondHalf(click)) || wentAstray(click)) return false;
    const { x, y, button, mayLeave } = click;
    askedAt = mayLeave ? clock.elapsed() : -Infinity;
    last = button && { ...button, x, y, at: clock.elapsed() };
    return true;
  }

  return { screenLeaving, allows };
}
