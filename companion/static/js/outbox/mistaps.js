// Ignores double taps, and redirects a click to the button that the user aimed at if the screen
// changed under their finger.

import { REACTION_MS } from "./recent-screens.js";

export const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 20;

/**
 * @param {Pick<Dependencies, "outbox" | "messages" | "recentScreens" | "submitTap" | "clock"
 *   | "screen" | "listControls" | "markJustChanged">} dependencies
 */
export function createMistapGuard({
  outbox,
  messages,
  recentScreens,
  submitTap,
  clock,
  screen,
  listControls,
  markJustChanged,
}) {
  /** @type {LastPress | null} */
  let last = null;
  let navigatedAt = -Infinity;

  const since = (time = -Infinity) => clock.elapsed() - time;

  /**
   * Notes a change of screen. The user must look at it first, unless they are tapping on a pad.
   * @param {ScreenChange} change
   */
  function screenLeaving({ isSameScreen, byOthers = false, isQuestion }) {
    const mustLook = !byOthers && (isQuestion || !last?.onPad);
    if (mustLook && last && !last.interruptedAt) {
      last.interruptedAt = clock.elapsed();
      markJustChanged();
    }
    if (last && !byOthers) last.redrawnAt ??= clock.elapsed();
    if (isSameScreen) {
      recentScreens.remember({
        byOthers,
        controls: byOthers || mustLook ? listControls(true) : null,
      });
    } else if (since(navigatedAt) < REACTION_MS) {
      recentScreens.forget();
    } else {
      recentScreens.remember({ byOthers: true, controls: listControls(false), isReplaced: true });
    }
  }

  /**
   * The previous screen's button that was under the finger, or had the keyboard focus.
   * @param {Click} click
   */
  function buttonAimedAt({ x, y, scrolled, byFinger, button }) {
    const controls = recentScreens.aimedAt()?.controls;
    if (!controls) return undefined;
    const yThen = y + scrolled - controls.scrolled;
    return controls.buttons.find(({ box, element }) =>
      byFinger
        ? box.left <= x && x <= box.right && box.top <= yThen && yThen <= box.bottom
        : element === button?.element,
    );
  }

  /**
   * Whether a click is the second half of a double tap. A click on a repeatable button is not, nor
   * is a click on a neighbour that was already there.
   * @param {Click} click
   */
  function isDoubleTap(click) {
    const { x, y, byFinger, button } = click;
    if (!last || !byFinger || Math.hypot(x - last.x, y - last.y) >= DOUBLE_TAP_PX) return false;
    if (since(last.interruptedAt) < REACTION_MS) {
      return (buttonAimedAt(click) ?? last).meaning === last.meaning;
    }
    const { at, redrawnAt = at, id, reachableIds } = last;
    const wasSlow = redrawnAt - at > DOUBLE_TAP_MS && since(redrawnAt) < DOUBLE_TAP_MS;
    if (wasSlow && button && !reachableIds.has(button.id)) return true;
    if (since(at) > DOUBLE_TAP_MS) return false;
    if (!button) return true;
    return button.id === id ? !button.repeats : !reachableIds.has(button.id);
  }

  /**
   * Submits the tap that the user aimed at, if the button there has changed. Returns whether the
   * click must be cancelled.
   * @param {Click} click
   */
  function handleStaleClick(click) {
    const { button, dialog } = click;
    const { controls, byOthers } = recentScreens.aimedAt() ?? {};
    if (!controls || (dialog && dialog !== controls.dialog)) return false;
    const meant = buttonAimedAt(click);
    if (meant ? meant.meaning === button?.meaning : !(button && byOthers)) return false;
    if (!meant?.tap || click.onQuestion || !screen().version) {
      messages.set(["The screen changed just as you tapped, so nothing was saved."]);
      outbox.notify();
    } else if (byOthers || meant.meaning !== last?.meaning) {
      submitTap(meant.tap);
    }
    return true;
  }

  /**
   * Returns whether a click may reach its target.
   * @param {Click} click
   */
  function allows(click) {
    if ((!click.onStatus && isDoubleTap(click)) || handleStaleClick(click)) return false;
    const { x, y, button, mayNavigate } = click;
    navigatedAt = mayNavigate ? clock.elapsed() : -Infinity;
    last = button && { ...button, x, y, at: clock.elapsed() };
    return true;
  }

  return { screenLeaving, allows };
}
