// The keypad's keys and sums. The sums are only for display: the server checks the result.

import { DOUBLE_TAP_MS } from "./mistaps.js";

/** Players often have the same number, so only a far quicker second tap on one is a slip. */
const SAME_NUMBER_MS = 150;
const MOST_DIGITS = 5;

/** @param {Keypad} pad */
const sumOf = (pad) => pad.tiles.reduce((sum, tile) => sum + Number(tile.value), 0);

/**
 * The value that each blank tile must have, or null if that is not known yet.
 * @param {Keypad} pad
 */
export function valueOfBlanks(pad) {
  const rest = pad.pool - sumOf(pad);
  const blanks = pad.tiles.filter((tile) => !tile.value).length;
  return pad.pool && (blanks <= 1 || rest <= 0) ? Math.max(rest, 0) : null;
}

/** @type {(tile: KeypadTile, pad: Keypad) => number} */
const numberOn = (tile, pad) => Number(tile.value || valueOfBlanks(pad)) || 0;

/** @param {Keypad} pad */
const isComplete = (pad) => pad.tiles.every((tile) => tile.value) || valueOfBlanks(pad) !== null;

/**
 * The tile that the next number goes into. In a result that was put back, that is the first.
 * @param {Keypad} pad
 */
export function selectedTile(pad) {
  const { tiles, selectedPlayer } = pad;
  const next = isComplete(pad) ? undefined : tiles.find(({ value }) => !value);
  return tiles.find(({ player }) => player === selectedPlayer) ?? next ?? tiles[0];
}

/**
 * The tile of the player who has all the points.
 * @param {Keypad} pad
 */
export function shooterOf(pad) {
  if (!pad.pool || sumOf(pad) > pad.pool) return undefined;
  return pad.tiles.find((tile) => numberOn(tile, pad) === pad.pool);
}

/**
 * The numbers as they would be saved: "Ann 15, Ben 6".
 * @param {Keypad} pad
 */
export function numbersInWords(pad) {
  const rest = valueOfBlanks(pad) ?? "?";
  const words = pad.tiles.map((tile) => {
    const marks = pad.marks.filter(({ taker }) => taker === tile.player);
    return [tile.name, tile.value || rest, ...marks.map(({ says }) => `with ${says}`)].join("\xa0");
  });
  return words.join(", ");
}

/**
 * What is missing from the result, or wrong with it. Empty if it looks right.
 * @param {Keypad} pad
 */
export function problemWith(pad) {
  const [{ tiles, pool }, sum] = [pad, sumOf(pad)];
  if (!isComplete(pad)) {
    const question = pad.question.replace("{}", () => selectedTile(pad).name);
    return pool && sum ? `${question} ${pool - sum} left` : question;
  }
  if (pad.byDigit) return tiles.some(({ value }) => value === "-") ? "Give each a number." : "";
  if (!pool) return tiles.some(({ value }) => !Number(value)) ? "" : "Nobody is out yet.";
  if (sum > pool || (tiles.every((tile) => tile.value) && sum < pool)) {
    return `That makes ${sum}, and a hand has ${pool}.`;
  }
  if (tiles.every((tile) => numberOn(tile, pad) < pad.queen)) {
    return `Nobody has the queen, which is ${pad.queen}.`;
  }
  const wanted = pad.marks.find(({ taker }) => !taker);
  return wanted ? `Tap who took ${wanted.says}, then its key.` : "";
}

/** @param {Keypad} pad */
export function promptFor(pad) {
  if (pad.earlierHand) return `These are for hand ${pad.earlierHand}. ⌫ clears them.`;
  if (pad.isCorrection && !pad.isBegun) return "Tap a player, then the right number.";
  if (pad.byDigit) return pad.question.replace("{}", () => selectedTile(pad).name);
  const shooter = shooterOf(pad);
  if (shooter && pad.offersChoice && !pad.choice) {
    return `${shooter.name} shot the moon, and chooses.`;
  }
  return (
    problemWith(pad) || (shooter ? `${shooter.name} shot the moon!` : "That is everyone. Tap Save.")
  );
}

/**
 * Where marks are paid for in coins, everyone else pays their taker.
 * @type {(tile: KeypadTile, pad: Keypad) => number}
 */
const coinsForMarks = (tile, { marks, tiles }) =>
  marks
    .filter(({ taker }) => taker)
    .reduce(
      (sum, { taker, points }) => sum + points * (taker === tile.player ? tiles.length - 1 : -1),
      0,
    );

/**
 * What the result adds to each player's total, or null if that is not known.
 * @param {Keypad} pad
 * @returns {Gains | null}
 */
export function gainsOf(pad) {
  const { tiles, pool } = pad;
  const shooter = shooterOf(pad);
  if (problemWith(pad) || (shooter && pad.offersChoice && !pad.choice)) return null;
  const cardsLeft = tiles.reduce((sum, tile) => sum + numberOn(tile, pad), 0);
  const subtracts = pad.choice ? pad.choice === "subtract" : pad.moonSubtracts;
  /** @param {KeypadTile} tile */
  function gain(tile) {
    if (pad.byDigit) return numberOn(tile, pad);
    if (!pool) return (-numberOn(tile, pad) || cardsLeft) + coinsForMarks(tile, pad);
    const prizes = pad.marks.filter(({ taker }) => taker === tile.player);
    const moon = (tile === shooter ? 0 : pool) - (subtracts ? pool : 0);
    return prizes.reduce((sum, { points }) => sum + points, shooter ? moon : numberOn(tile, pad));
  }
  return Object.fromEntries(tiles.map((tile) => [tile.player, gain(tile)]));
}

/**
 * How each total would change, if the result took the place of one that gained `saved`.
 * @param {Gains} saved
 * @param {Keypad} pad
 * @returns {Gains | null} Only the totals that change, or null if they are not known.
 */
export function changesFrom(saved, pad) {
  const gains = gainsOf(pad);
  const changes = Object.entries(gains ?? {}).map(([player, gain]) => [
    player,
    gain - saved[Number(player)],
  ]);
  return gains && Object.fromEntries(changes.filter(([, change]) => change));
}

/**
 * Whether a press is the second half of a double tap, which would give the key to the next player.
 * @param {Keypad} pad
 * @param {NumberKey} key
 */
function isDoubleTap({ lastKey }, { value, choice, isOnly, at }) {
  const isSameKey = lastKey?.value === value && lastKey.choice === choice;
  return isSameKey && at - lastKey.at <= (isOnly ? DOUBLE_TAP_MS : SAME_NUMBER_MS);
}

/**
 * @param {Keypad} pad
 * @param {NumberKey} key
 */
export function pressNumber(pad, key) {
  if (isDoubleTap(pad, key)) return;
  const [{ tiles, pool }, tile] = [pad, (key.choice && shooterOf(pad)) || selectedTile(pad)];
  const isAll = pool && Number(key.value) === pool;
  pad.isRetyping = !isAll && (pad.isRetyping || isComplete(pad));
  // On the first change to a saved result, work out its last number again.
  if (pool && !pad.isBegun && tiles.every((other) => other.value) && sumOf(pad) === pool) {
    tiles[tiles.length - 1].value = "";
  }
  for (const other of tiles) {
    if (isAll || (key.isOnly && other.value === key.value)) other.value = "";
  }
  tile.value = key.value;
  [pad.choice, pad.lastKey] = [key.choice, key];
  const later = tiles.slice(tiles.indexOf(tile) + 1);
  const next = (pad.isRetyping && later[0]) || [...later, ...tiles].find(({ value }) => !value);
  pad.selectedPlayer = ((!isAll && next) || tile).player;
}

/**
 * The first key after a tile is selected begins a new number. Minus changes the number's sign.
 * @param {Keypad} pad
 * @param {string} key
 */
export function pressDigit(pad, key) {
  const tile = selectedTile(pad);
  const typed = pad.isRetyping ? tile.value : "";
  if (key === "-") tile.value = typed.startsWith("-") ? typed.slice(1) : `-${typed}`;
  else tile.value = (typed.replace(/^(-?)0$/, "$1") + key).slice(0, MOST_DIGITS);
  [pad.selectedPlayer, pad.isRetyping] = [tile.player, true];
}

/**
 * @param {Keypad} pad
 * @param {KeypadMark} mark
 */
export function pressMark(pad, mark) {
  const { player } = selectedTile(pad);
  mark.taker = mark.taker === player ? "" : player;
  pad.selectedPlayer = player;
}

/** @param {Keypad} pad */
export function pressClear(pad) {
  const [{ tiles }, selected] = [pad, selectedTile(pad)];
  if (pad.earlierHand) for (const old of tiles) old.value = "";
  const before = tiles.slice(0, tiles.indexOf(selected)).findLast((other) => other.value);
  const tile = selected.value ? selected : (before ?? selected);
  [tile.value, pad.choice, pad.lastKey] = ["", "", undefined];
  pad.selectedPlayer = tile.player;
}
