// Shows the totals, the dealer and the pass as they will be once the unsent taps are recorded.
// These sums are only for display.

import { handLabel } from "../outbox/recent-screens.js";
import { app, outbox, recentScreens, screen, screenElement } from "../screen/context.js";
import { find, findAll } from "../screen/elements.js";
import { showGain } from "./tile-totals.js";

/** The taps whose effect on the totals is known, and is not on the screen yet. */
function countedTaps() {
  const { version, hand } = screen();
  const taps = outbox.held() ? [] : outbox.notYetShown();
  // The first tap may have arrived although its reply did not, and so be on a newer screen already.
  return taps.filter(({ began, ends, unanswered, version: recorded }) => {
    const mayBeShown = ends && began.hand ? began.hand < hand : began.seen < version;
    return recorded || !(unanswered && mayBeShown && began.seen < version);
  });
}

/** @param {LookAhead} ahead */
function drawTotals(ahead) {
  const taps = countedTaps().filter(({ gains }) => gains);
  screenElement().classList.toggle("summed", taps.length > 0);
  for (const field of findAll(app, ".felt .tile [data-player]", HTMLElement)) {
    const player = Number(field.dataset.player);
    showGain(
      field,
      taps.reduce((sum, { gains }) => sum + (gains?.[player] ?? 0), 0),
      ahead,
    );
  }
}

/** @param {LookAhead} ahead */
function drawHeading({ first, limit, notes, dealers }) {
  const hand = recentScreens.handInPlay();
  const isAhead = hand !== screen().hand;
  /** @param {string[]} cycle */
  const inTurn = (cycle) => (hand && cycle.at((hand - first) % cycle.length)) || "";
  const under = Object.assign(document.createElement("small"), { textContent: inTurn(dealers) });
  const outOf = hand && limit && hand <= limit ? ` of ${limit}` : "";
  const words = [handLabel(hand) + outOf, inTurn(notes)].filter(Boolean).join(" · ");
  screenElement().classList.toggle("moved-on", isAhead);
  find(app, ".next-hand", HTMLElement).replaceChildren(...(isAhead ? [words, " ", under] : []));
}

export function drawLookAhead() {
  /** @type {LookAhead} */
  const ahead = JSON.parse(screenElement().dataset.ahead ?? "null");
  if (!ahead) return;
  drawTotals(ahead);
  drawHeading(ahead);
}
