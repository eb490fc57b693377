// What the keypad's keys do to the tiles, and its sums. They are for display: the server judges.

/** @param {Keypad} pad */
export function litTile({ tiles, litPlayer }) {
  return (
    tiles.find(({ player }) => player === litPlayer) ??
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
 * As the server reads it: a number too small to hold the tile's mark is besides that mark.
 * @param {Keypad} pad
 * @param {KeypadTile} tile
 */
function pointsOn(pad, tile) {
  const [number, adds] = [Number(tile.value), addsTo(pad, tile)];
  return tile.value && number >= 0 && number < adds ? number + adds : number;
}

/** @param {Keypad} pad */
const sumOf = (pad) => pad.tiles.reduce((sum, tile) => sum + pointsOn(pad, tile), 0);

/**
 * The tile whose mark is counted besides its number.
 * @param {Keypad} pad
 */
const tileWithMarkAdded = (pad) =>
  pad.tiles.find((tile) => pointsOn(pad, tile) > Number(tile.value));

/**
 * What each blank tile must hold, or null while that is still open.
 * @param {Keypad} pad
 */
export function workedOut(pad) {
  const rest = pad.pool - sumOf(pad);
  const blanks = pad.tiles.filter((tile) => !tile.value).length;
  return pad.pool && (blanks <= 1 || rest <= 0) ? Math.max(rest, 0) : null;
}

/**
 * The numbers as they would be saved: "Ann 15, Ben 6".
 * @param {Keypad} pad
 */
export function numbersInWords(pad) {
  const rest = workedOut(pad) ?? "?";
  const words = pad.tiles.map((tile) => {
    const marks = pad.marks.filter(({ taker }) => taker === tile.player);
    const number = tile.value ? pointsOn(pad, tile) || tile.value : rest;
    return [tile.name, number, ...marks.map(({ says }) => `with ${says}`)].join("\xa0");
  });
  return words.join(", ");
}

/** @param {Keypad} pad */
export function promptFor(pad) {
  const [{ tiles, pool }, sum, lit] = [pad, sumOf(pad), litTile(pad)];
  if (pad.leftOverFrom) return `These are for hand ${pad.leftOverFrom}. ⌫ clears them.`;
  const isFull = tiles.every((tile) => tile.value);
  if (!isFull && workedOut(pad) === null) {
    const mark = pad.countsHearts && markIn(pad, lit);
    if (mark) return `${lit.name} has ${mark.says}. How many hearts?`;
    return pad.question.replace("{}", () => lit.name);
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
 * A result that is put back has its queen marked, which goes once her points are another's.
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
  const [{ tiles, pool }, tile, number] = [pad, litTile(pad), Number(key.value)];
  const [adds, isAll] = [addsTo(pad, tile), pool && number === pool];
  // In a short pack there are more hearts than the queen is worth, which would be read as points.
  const isHearts = pad.countsHearts && number >= adds && number + adds < pool;
  // A result that is put back to be changed has its last number worked out again.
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
  pad.litPlayer = ((!isAll && after.find((other) => !other.value)) || tile).player;
}

/**
 * @param {Keypad} pad
 * @param {KeypadMark} mark
 */
export function pressMark(pad, mark) {
  const { player } = litTile(pad);
  mark.taker = mark.taker === player ? "" : player;
  if (mark.adds) pad.countsHearts = true;
  pad.litPlayer = player;
}

/** @param {Keypad} pad */
export function pressClear(pad) {
  const [{ tiles }, lit] = [pad, litTile(pad)];
  if (pad.leftOverFrom) for (const old of tiles) clear(pad, old);
  const before = tiles.slice(0, tiles.indexOf(lit)).findLast((other) => other.value);
  const tile = lit.value ? lit : (before ?? lit);
  clear(pad, tile);
  pad.litPlayer = tile.player;
}
