// The keypad's keys and sums. The sums are only for display: the server checks the result.

import { DOUBLE_TAP_MS } from "./mistaps.js";

/** Players often have the same number, so only a far quicker second tap on one is a slip. */
const SAME_NUMBER_MS = 150;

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
  return pad.tiles.find(({ value }) => Number(value || valueOfBlanks(pad)) === pad.pool);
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

/** @param {Keypad} pad */
export function promptFor(pad) {
  const [{ tiles, pool }, sum, shooter] = [pad, sumOf(pad), shooterOf(pad)];
  if (pad.earlierHand) return `These are for hand ${pad.earlierHand}. ⌫ clears them.`;
  if (!isComplete(pad)) {
    const question = pad.question.replace("{}", () => selectedTile(pad).name);
    return pool && sum ? `${question} ${pool - sum} left` : question;
  }
  if (pool && (sum > pool || (tiles.every((tile) => tile.value) && sum < pool))) {
    return `That makes ${sum}, and a hand has ${pool}.`;
  }
  if (shooter && pad.offersChoice && !pad.choice) {
    return `${shooter.name} shot the moon, and chooses.`;
  }
  const wanted = pad.marks.find(({ taker }) => !taker);
  if (wanted) return `Tap who took ${wanted.says}, then its key.`;
  return shooter ? `${shooter.name} shot the moon!` : "That is everyone. Tap Save.";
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
