// Connects a result form to outbox/keypad-sums.js.

import * as sums from "../outbox/keypad-sums.js";
import { app, clock, outbox, recentScreens } from "../screen/context.js";
import { beganAt, isHalfFilled, tilesOf } from "../screen/drafts.js";
import { closest, fieldValue, find, findAll, formById, setField } from "../screen/elements.js";
import { showGain } from "./tile-totals.js";

/**
 * The state of each keypad that its form's fields do not hold.
 * @type {WeakMap<HTMLFormElement, Partial<Pick<Keypad, "selectedPlayer" | "lastKey" | "isRetyping">>>}
 */
const keypadStates = new WeakMap();

/** @param {HTMLFormElement} form */
const markKeysOf = (form) => findAll(form, "[data-mark]", HTMLElement);

/**
 * The hand that the form's numbers were entered for, if another is in play now. Otherwise 0.
 * @param {HTMLFormElement} form
 */
function earlierHand(form) {
  const hand = ("ends" in form.dataset && beganAt(form)?.hand) || 0;
  return hand && ![0, hand].includes(recentScreens.handInPlay()) && !outbox.held()?.held.open
    ? hand
    : 0;
}

/**
 * @param {HTMLFormElement} form
 * @returns {Keypad}
 */
function read(form) {
  const {
    pool,
    queen,
    moon,
    question = "",
    lit,
    byDigit,
  } = find(form, ".keypad", HTMLElement).dataset;
  const { selectedPlayer = lit, lastKey, isRetyping = false } = keypadStates.get(form) ?? {};
  return {
    tiles: tilesOf(form).map(({ dataset: { player = "", short = "" }, value }) => ({
      player,
      name: short,
      value,
    })),
    marks: markKeysOf(form).map(({ dataset: { mark = "", says = "", points } }) => ({
      name: mark,
      says,
      points: Number(points),
      taker: fieldValue(form, mark),
    })),
    pool: Number(pool),
    queen: Number(queen),
    moonSubtracts: moon === "subtract",
    question,
    byDigit: byDigit !== undefined,
    isCorrection: "sums" in form.dataset,
    offersChoice: form.querySelector("[data-choice]") !== null,
    choice: fieldValue(form, "choice"),
    selectedPlayer,
    lastKey,
    isRetyping,
    isBegun: isHalfFilled(form),
    earlierHand: earlierHand(form),
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {Keypad} pad
 */
function write(form, { tiles, marks, choice, selectedPlayer, lastKey, isRetyping }) {
  tilesOf(form).forEach((field, index) => (field.value = tiles[index].value));
  for (const { name, taker } of marks) setField(form, name, taker);
  setField(form, "choice", choice);
  keypadStates.set(form, { selectedPlayer, lastKey, isRetyping });
}

/** @param {HTMLFormElement} form */
export const numbersIn = (form) => sums.numbersInWords(read(form));

/** @param {HTMLFormElement} form */
export function sumsOf(form) {
  const pad = read(form);
  return { gains: sums.gainsOf(pad), doubt: sums.problemWith(pad) };
}

/**
 * In a correction, shows the totals that the numbers would make, and notes them in the form.
 * @param {HTMLFormElement} form
 * @param {Keypad} pad
 */
function drawNewTotals(form, pad) {
  /** @type {Totals & { gains: Gains }} */
  const saved = JSON.parse(form.dataset.sums ?? "");
  const changes = sums.changesFrom(saved.gains, pad);
  for (const field of tilesOf(form)) {
    const change = changes?.[Number(field.dataset.player)] ?? 0;
    const was = showGain(field, change, saved);
    field
      .closest(".tile")
      ?.querySelector(".change")
      ?.replaceChildren(change ? `was ${was}` : "");
  }
  const listed = Object.entries(changes ?? {}).map((change) => change.join(":"));
  setField(form, "shown", changes ? ["changes", ...listed].join(" ") : "");
}

/** @param {HTMLFormElement} form */
function draw(form) {
  if (!form.querySelector(".keypad")) return;
  const [pad, markKeys] = [read(form), markKeysOf(form)];
  const [selected, shooter] = [sums.selectedTile(pad), sums.shooterOf(pad)];
  for (const field of tilesOf(form)) {
    const { player } = field.dataset;
    const own = markKeys.filter((_, index) => pad.marks[index].taker === player);
    field.inputMode = "none"; // Hides the phone's keyboard.
    field.placeholder = String(sums.valueOfBlanks(pad) ?? " ");
    field.closest(".tile")?.classList.toggle("lit", player === selected.player);
    field.closest(".tile")?.classList.toggle("shooter", player === shooter?.player);
    field.nextElementSibling?.replaceChildren(...own.map((key) => key.children[0].cloneNode(true)));
  }
  markKeys.forEach((key, index) => {
    key.setAttribute("aria-pressed", String(pad.marks[index].taker === selected.player));
    find(key, "small", HTMLElement).textContent = `to ${selected.name}`;
  });
  find(form, ".keypad", HTMLElement).classList.toggle("choosing", shooter === selected);
  for (const key of findAll(form, "[data-choice]", HTMLElement)) {
    key.setAttribute("aria-pressed", String(key.dataset.choice === pad.choice));
    key.textContent = key.dataset.says?.replace("{}", () => selected.name) ?? "";
  }
  if (pad.isCorrection) drawNewTotals(form, pad);
  const [prompt, words] = [find(form, ".prompt", HTMLElement), sums.promptFor(pad)];
  if (prompt.textContent !== words) prompt.textContent = words;
}

export const drawKeypads = () => findAll(app, "form", HTMLFormElement).forEach(draw);

app.addEventListener("screenshown", () => {
  // A result that the server has put in the form, as after Undo, starts at its first player.
  const form = formById("result");
  if (form && !isHalfFilled(form) && tilesOf(form).some(({ value }) => value)) {
    keypadStates.delete(form);
  }
  drawKeypads();
});

app.addEventListener("click", ({ target }) => {
  const key = closest(target, ".keypad button", HTMLButtonElement);
  if (!key?.form) return;
  const { form, value, dataset } = key;
  const pad = read(form);
  const mark = pad.marks.find(({ name }) => name === dataset.mark);
  if (mark) sums.pressMark(pad, mark);
  else if ("clear" in dataset) sums.pressClear(pad);
  else if (pad.byDigit) sums.pressDigit(pad, value);
  else {
    const [choice = "", isOnly] = [dataset.choice, "only" in dataset];
    sums.pressNumber(pad, { value, choice, isOnly, at: clock.elapsed() });
  }
  write(form, pad);
  tilesOf(form)[pad.tiles.indexOf(sums.selectedTile(pad))].dispatchEvent(
    new Event("input", { bubbles: true }),
  );
});

for (const name of ["focusin", "click", "input"]) {
  app.addEventListener(name, ({ target, isTrusted }) => {
    const { form, dataset } = closest(target, "input[data-player]", HTMLInputElement) ?? {};
    if (!form) return;
    if (name !== "input" || isTrusted) {
      keypadStates.set(form, { selectedPlayer: dataset?.player });
    }
    draw(form);
  });
}

app.addEventListener("refilled", ({ target: form }) => {
  if (!(form instanceof HTMLFormElement)) return;
  keypadStates.delete(form);
  draw(form);
});
