// Fills in the lit tile from the keypad, and moves on. Its sums are for display: the server judges.

import { beganAt, isHalfFilled } from "./drafts.js";
import { handInPlay } from "./moment.js";
import { held } from "./outbox.js";
import { app } from "./shown.js";

const litPlayer = new WeakMap();
// The forms whose scorer has marked the queen, and so is counting hearts.
const countsHearts = new WeakSet();

const tilesOf = (form) => [...form.elements].filter((field) => "player" in field.dataset);
const marksOf = (form) => [...form.querySelectorAll("[data-mark]")];
const takerOf = (form, mark) => form.elements[mark.dataset.mark];
const poolOf = (form) => Number(form.querySelector(".keypad").dataset.pool);

function litTile(form) {
  const tiles = tilesOf(form);
  const chosen = tiles.find((tile) => tile.dataset.player === litPlayer.get(form));
  return chosen ?? tiles.find((tile) => !tile.value) ?? tiles[0];
}

/** The mark, such as the queen, that is part of this tile's number. */
const markIn = (form, tile) =>
  marksOf(form).find(
    (mark) => Number(mark.dataset.adds) && takerOf(form, mark).value === tile.dataset.player,
  );
const addsTo = (form, tile) => Number(markIn(form, tile)?.dataset.adds ?? 0);

/** As the server reads it: a number too small to hold the tile's mark is besides that mark. */
function pointsOn(form, tile) {
  const [number, adds] = [Number(tile.value), addsTo(form, tile)];
  return tile.value && number >= 0 && number < adds ? number + adds : number;
}

const sumOf = (form) => tilesOf(form).reduce((sum, tile) => sum + pointsOn(form, tile), 0);

/** What each blank tile must hold, or null while that is still open. */
function workedOut(form) {
  const tiles = tilesOf(form);
  const rest = poolOf(form) - sumOf(form);
  const blanks = tiles.filter((tile) => !tile.value).length;
  return poolOf(form) && (blanks <= 1 || rest <= 0) ? Math.max(rest, 0) : null;
}

/** The numbers as they would be saved: "Ann 15, Ben 6". */
export function numbersIn(form) {
  const rest = workedOut(form) ?? "?";
  const marks = (tile) =>
    marksOf(form).filter((mark) => takerOf(form, mark).value === tile.dataset.player);
  const words = (tile) => [
    tile.dataset.short,
    tile.value ? pointsOn(form, tile) || tile.value : rest,
    ...marks(tile).map((mark) => `with ${mark.dataset.says}`),
  ];
  return tilesOf(form)
    .map((tile) => words(tile).join("\xa0"))
    .join(", ");
}

/** Whether the form was begun for a hand other than the one that is now in play. */
const isLeftOver = (form) =>
  "ends" in form.dataset &&
  beganAt(form)?.hand > 0 &&
  ![0, beganAt(form).hand].includes(handInPlay()) &&
  !held()?.held.open;

function promptFor(form) {
  const [tiles, pool, sum, lit] = [tilesOf(form), poolOf(form), sumOf(form), litTile(form)];
  if (isLeftOver(form)) return `These are for hand ${beganAt(form).hand}. ⌫ clears them.`;
  const isFull = tiles.every((tile) => tile.value);
  if (!isFull && workedOut(form) === null) {
    const mark = countsHearts.has(form) && markIn(form, lit);
    if (mark) return `${lit.dataset.short} has ${mark.dataset.says}. How many hearts?`;
    return form.querySelector(".keypad").dataset.question.replace("{}", () => lit.dataset.short);
  }
  if (pool && (sum > pool || (isFull && sum < pool)))
    return `That makes ${sum}, and a hand has ${pool}.`;
  const wanted = marksOf(form).find(
    (mark) => !Number(mark.dataset.adds) && !takerOf(form, mark).value,
  );
  if (wanted) return `Tap the taker's tile, then ${wanted.dataset.says}.`;
  const shooter = tiles.find((tile) => pool && pointsOn(form, tile) === pool);
  if (shooter) return `${shooter.dataset.short} shot the moon!`;
  const taker = tiles.find((tile) => pointsOn(form, tile) > Number(tile.value));
  return taker
    ? `${taker.dataset.short} gets ${pointsOn(form, taker)}. That is everyone.`
    : "That is everyone.";
}

function draw(form) {
  const [lit, rest] = [litTile(form), workedOut(form)];
  for (const tile of tilesOf(form)) {
    const own = marksOf(form).filter((mark) => takerOf(form, mark).value === tile.dataset.player);
    tile.inputMode = "none"; // The keypad is the keyboard, though a real one still types.
    tile.placeholder = rest ?? "·";
    tile.closest(".tile").classList.toggle("lit", tile === lit);
    tile.nextElementSibling.replaceChildren(
      ...own.map((mark) => mark.firstElementChild.cloneNode(true)),
    );
  }
  for (const mark of marksOf(form)) {
    mark.setAttribute("aria-pressed", takerOf(form, mark).value === lit.dataset.player);
    mark.querySelector("small").textContent = `to ${lit.dataset.short}`;
  }
  const [prompt, words] = [form.querySelector(".prompt"), promptFor(form)];
  if (prompt.textContent !== words) prompt.textContent = words;
}

export function drawKeypads() {
  for (const keypad of app.querySelectorAll(".keypad")) draw(keypad.closest("form"));
}

function pressNumber(form, key) {
  const [tiles, tile, pool, number] = [
    tilesOf(form),
    litTile(form),
    poolOf(form),
    Number(key.value),
  ];
  const [adds, isAll] = [addsTo(form, tile), pool && number === pool];
  // In a short pack there are more hearts than the queen is worth, which would be read as points.
  const isHearts = countsHearts.has(form) && number >= adds && number + adds < pool;
  // A result that is put back to be changed has its last number worked out again.
  if (pool && !isHalfFilled(form) && tiles.every((other) => other.value) && sumOf(form) === pool)
    tiles.at(-1).value = "";
  for (const other of tiles)
    if (isAll || ("only" in key.dataset && other.value === key.value)) clear(form, other);
  tile.value = adds && isHearts ? number + adds : key.value;
  dropStaleMark(form);
  if (form.elements.choice) form.elements.choice.value = key.dataset.choice ?? "";
  const after = [...tiles.slice(tiles.indexOf(tile) + 1), ...tiles];
  litPlayer.set(form, ((!isAll && after.find((other) => !other.value)) || tile).dataset.player);
}

/** A result that is put back has its queen marked, which goes once her points are another's. */
function dropStaleMark(form) {
  const marked = tilesOf(form).find((tile) => pointsOn(form, tile) > Number(tile.value));
  if (!marked || countsHearts.has(form) || sumOf(form) <= poolOf(form)) return;
  const isElsewhere = tilesOf(form).some((tile) => Number(tile.value) >= addsTo(form, marked));
  if (isElsewhere) takerOf(form, markIn(form, marked)).value = "";
}

function pressMark(form, mark) {
  const [{ player }, taker] = [litTile(form).dataset, takerOf(form, mark)];
  taker.value = taker.value === player ? "" : player;
  if (Number(mark.dataset.adds)) countsHearts.add(form);
  litPlayer.set(form, player);
}

function clear(form, tile) {
  const mark = markIn(form, tile);
  if (mark) takerOf(form, mark).value = "";
  tile.value = "";
}

function pressClear(form) {
  const [tiles, lit] = [tilesOf(form), litTile(form)];
  if (isLeftOver(form)) for (const old of tiles) clear(form, old);
  const tile = lit.value
    ? lit
    : (tiles.slice(0, tiles.indexOf(lit)).findLast((other) => other.value) ?? lit);
  clear(form, tile);
  litPlayer.set(form, tile.dataset.player);
}

app.addEventListener("click", ({ target }) => {
  const key = target.closest(".keys button");
  if (!key) return;
  if ("mark" in key.dataset) pressMark(key.form, key);
  else if ("clear" in key.dataset) pressClear(key.form);
  else pressNumber(key.form, key);
  litTile(key.form).dispatchEvent(new Event("input", { bubbles: true }));
});

for (const name of ["focusin", "click", "input"]) {
  app.addEventListener(name, ({ target, isTrusted }) => {
    if (!target.matches("input[data-player]")) return;
    if (name !== "input" || isTrusted) litPlayer.set(target.form, target.dataset.player);
    draw(target.form);
  });
}

app.addEventListener("refilled", ({ target: form }) => {
  litPlayer.delete(form);
  countsHearts.delete(form);
  if (form.querySelector(".keypad")) draw(form);
});
