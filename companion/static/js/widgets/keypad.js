// Reads a result form into the keypad of outbox/sums.js, and draws what its keys do.

import { app, moment, outbox } from "../screen/context.js";
import { beganAt, isHalfFilled, tilesOf } from "../screen/drafts.js";
import { closest, fieldValue, find, findAll, setField } from "../screen/elements.js";
import * as sums from "../outbox/keypad-sums.js";

/**
 * What each form's keypad knows that its fields do not hold.
 * @type {WeakMap<HTMLFormElement, Partial<Pick<Keypad, "litPlayer" | "countsHearts">>>}
 */
const remembered = new WeakMap();

/** @param {HTMLFormElement} form */
const markKeysOf = (form) => findAll(form, "[data-mark]", HTMLElement);

/** @param {HTMLFormElement} form */
function leftOverFrom(form) {
  const hand = ("ends" in form.dataset && beganAt(form)?.hand) || 0;
  return hand && ![0, hand].includes(moment.handInPlay()) && !outbox.held()?.held.open ? hand : 0;
}

/**
 * @param {HTMLFormElement} form
 * @returns {Keypad}
 */
function read(form) {
  const { pool, question = "" } = find(form, ".keypad", HTMLElement).dataset;
  const { litPlayer, countsHearts = false } = remembered.get(form) ?? {};
  return {
    tiles: tilesOf(form).map(({ dataset: { player = "", short = "" }, value }) => ({
      player,
      name: short,
      value,
    })),
    marks: markKeysOf(form).map(({ dataset: { mark = "", says = "", adds } }) => ({
      name: mark,
      says,
      adds: Number(adds),
      taker: fieldValue(form, mark),
    })),
    pool: Number(pool),
    question,
    choice: fieldValue(form, "choice"),
    litPlayer,
    countsHearts,
    isBegun: isHalfFilled(form),
    leftOverFrom: leftOverFrom(form),
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {Keypad} pad
 */
function write(form, { tiles, marks, choice, litPlayer, countsHearts }) {
  tilesOf(form).forEach((field, index) => (field.value = tiles[index].value));
  for (const { name, taker } of marks) setField(form, name, taker);
  setField(form, "choice", choice);
  remembered.set(form, { litPlayer, countsHearts });
}

/** @param {HTMLFormElement} form */
export const numbersIn = (form) => sums.numbersInWords(read(form));

/** @param {HTMLFormElement} form */
function draw(form) {
  const [pad, markKeys] = [read(form), markKeysOf(form)];
  const lit = sums.litTile(pad);
  for (const field of tilesOf(form)) {
    const { player } = field.dataset;
    const own = markKeys.filter((_, index) => pad.marks[index].taker === player);
    field.inputMode = "none"; // The keypad is the keyboard, though a real one still types.
    field.placeholder = String(sums.workedOut(pad) ?? "·");
    field.closest(".tile")?.classList.toggle("lit", player === lit.player);
    field.nextElementSibling?.replaceChildren(...own.map((key) => key.children[0].cloneNode(true)));
  }
  markKeys.forEach((key, index) => {
    key.setAttribute("aria-pressed", String(pad.marks[index].taker === lit.player));
    find(key, "small", HTMLElement).textContent = `to ${lit.name}`;
  });
  const [prompt, words] = [find(form, ".prompt", HTMLElement), sums.promptFor(pad)];
  if (prompt.textContent !== words) prompt.textContent = words;
}

export function drawKeypads() {
  for (const form of findAll(app, "form", HTMLFormElement)) {
    if (form.querySelector(".keypad")) draw(form);
  }
}

app.addEventListener("screenshown", drawKeypads);

app.addEventListener("click", ({ target }) => {
  const key = closest(target, ".keys button", HTMLButtonElement);
  if (!key?.form) return;
  const { form, value, dataset } = key;
  const pad = read(form);
  const mark = pad.marks.find(({ name }) => name === dataset.mark);
  if (mark) sums.pressMark(pad, mark);
  else if ("clear" in dataset) sums.pressClear(pad);
  else sums.pressNumber(pad, { value, choice: dataset.choice ?? "", isOnly: "only" in dataset });
  write(form, pad);
  tilesOf(form)[pad.tiles.indexOf(sums.litTile(pad))].dispatchEvent(
    new Event("input", { bubbles: true }),
  );
});

for (const name of ["focusin", "click", "input"]) {
  app.addEventListener(name, ({ target, isTrusted }) => {
    const { form, dataset } = closest(target, "input[data-player]", HTMLInputElement) ?? {};
    if (!form) return;
    if (name !== "input" || isTrusted) {
      remembered.set(form, { ...remembered.get(form), litPlayer: dataset?.player });
    }
    draw(form);
  });
}

app.addEventListener("refilled", ({ target: form }) => {
  if (!(form instanceof HTMLFormElement)) return;
  remembered.delete(form);
  if (form.querySelector(".keypad")) draw(form);
});
