// The keypad's keys and sums. The sums are only for display: the server checks the result.

/** @param {Keypad} pad */
export function selectedTile({ tiles, selectedPlayer }) {
  return (
    tiles.find(({ player }) => player === selectedPlayer) ??
    tiles.find(({ value }) => !value) ??
    tiles[0]
  );
}

/**
 * The mark, such as the queen, that is part of this tile's number.
 * @type {(pad: Keypad, tile: KeypadTile) => KeypadMark | undefined}
 */
const markIn = (pad, tile) => pad.marks.find(({ adds, taker }) => adds && taker === tile.player);

/** @type {(pad: Keypad, tile: KeypadTile) => number} */
const addsTo = (pad, tile) => markIn(pad, tile)?.adds ?? 0;

/**
 * A tile's points. If its number is too small to include its mark, the mark is added.
 * @param {Keypad} pad
 * @param {KeypadTile} tile
 */
function pointsOn(pad, tile) {
  const [number, adds] = [Number(tile.value), addsTo(pad, tile)];
  return tile.value && number >= 0 && number < adds ? number + adds : number;
}

/** @param {Keypad} pad */
const sumOf = (pad) => pad.tiles.reduce((sum, tile) => sum + pointsOn(pad, tile), 0);

/** @param {Keypad} pad */
const tileWithMarkAdded = (pad) =>
  pad.tiles.find((tile) => pointsOn(pad, tile) > Number(tile.value));

/**
 * The value that each blank tile must have, or null if that is not known yet.
 * @param {Keypad} pad
 */
export function valueOfBlanks(pad) {
  const rest = pad.pool - sumOf(pad);
  const blanks = pad.tiles.filter((tile) => !tile.value).length;
  return pad.pool && (blanks <= 1 || rest <= 0) ? Math.max(rest, 0) : null;
}

/**
 * The numbers as they would be saved: "Ann 15, Ben 6".
 * @param {Keypad} pad
 */
export function numbersInWords(pad) {
  const rest = valueOfBlanks(pad) ?? "?";
  const words = pad.tiles.map((tile) => {
    const marks = pad.marks.filter(({ taker }) => taker === tile.player);
    const number = tile.value ? pointsOn(pad, tile) || tile.value : rest;
    return [tile.name, number, ...marks.map(({ says }) => `with ${says}`)].join("\xa0");
  });
  return words.join(", ");
}

/** @param {Keypad} pad */
export function promptFor(pad) {
  const [{ tiles, pool }, sum, selected] = [pad, sumOf(pad), selectedTile(pad)];
  if (pad.earlierHand) return `These are for hand ${pad.earlierHand}. ⌫ clears them.`;
  const isFull = tiles.every((tile) => tile.value);
  if (!isFull && valueOfBlanks(pad) === null) {
    const mark = pad.countsHearts && markIn(pad, selected);
    if (mark) return `${selected.name} has ${mark.says}. How many hearts?`;
    return pad.question.replace("{}", () => selected.name);
  }
  if (pool && (sum > pool || (isFull && sum < pool))) {
    return `That makes ${sum}, and a hand has ${pool}.`;
  }
  const wanted = pad.marks.find(({ adds, taker }) => !adds && !taker);
  if (wanted) return `Tap the taker's tile, then ${wanted.says}.`;
  const shooter = tiles.find((tile) => pool && pointsOn(pad, tile) === pool);
  if (shooter) return `${shooter.name} shot the moon!`;
  const taker = tileWithMarkAdded(pad);
  return taker
    ? `${taker.name} gets ${pointsOn(pad, taker)}. That is everyone.`
    : "That is everyone.";
}

/**
 * @param {Keypad} pad
 * @param {KeypadTile} tile
 */
function clear(pad, tile) {
  const mark = markIn(pad, tile);
  if (mark) mark.taker = "";
  tile.value = "";
}

/**
 * Unmarks the queen in an edited result once another player has her points.
 * @param {Keypad} pad
 */
function dropStaleMark(pad) {
  const marked = tileWithMarkAdded(pad);
  const mark = marked && markIn(pad, marked);
  if (!mark || pad.countsHearts || sumOf(pad) <= pad.pool) return;
  if (pad.tiles.some((tile) => Number(tile.value) >= mark.adds)) mark.taker = "";
}

/**
 * @param {Keypad} pad
 * @param {NumberKey} key
 */
export function pressNumber(pad, key) {
  const [{ tiles, pool }, tile, number] = [pad, selectedTile(pad), Number(key.value)];
  const [adds, isAll] = [addsTo(pad, tile), pool && number === pool];
  // In a short pack, a count of hearts can be large enough to look like points.
  const isHearts = pad.countsHearts && number >= adds && number + adds < pool;
  // On the first change to a saved result, work out its last number again.
  if (pool && !pad.isBegun && tiles.every((other) => other.value) && sumOf(pad) === pool) {
    tiles[tiles.length - 1].value = "";
  }
  for (const other of tiles) {
    if (isAll || (key.isOnly && other.value === key.value)) clear(pad, other);
  }
  tile.value = adds && isHearts ? String(number + adds) : key.value;
  dropStaleMark(pad);
  pad.choice = key.choice;
  const after = [...tiles.slice(tiles.indexOf(tile) + 1), ...tiles];
  pad.selectedPlayer = ((!isAll && after.find((other) => !other.value)) || tile).player;
}

/**
 * @param {Keypad} pad
 * @param {KeypadMark} mark
 */
export function pressMark(pad, mark) {
  const { player } = selectedTile(pad);
  mark.taker = mark.taker === player ? "" : player;
  if (mark.adds) pad.countsHearts = true;
  pad.selectedPlayer = player;
}

/** @param {Keypad} pad */
export function pressClear(pad) {
  const [{ tiles }, selected] = [pad, selectedTile(pad)];
  if (pad.earlierHand) for (const old of tiles) clear(pad, old);
  const before = tiles.slice(0, tiles.indexOf(selected)).findLast((other) => other.value);
  const tile = selected.value ? selected : (before ?? selected);
  clear(pad, tile);
  pad.selectedPlayer = tile.player;
}
