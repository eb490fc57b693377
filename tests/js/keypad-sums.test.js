import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";

import * as sums from "../../companion/static/js/outbox/keypad-sums.js";

const NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo"];
// tests/web/games/test_keypad.py checks the other half: that the server scores each post as expected.
const HANDS = JSON.parse(readFileSync(new URL("hearts-by-keypad.json", import.meta.url)));

/** `marks` gives what each mark adds to its taker's number. */
function keypad({ players = 4, pool = 26, marks = { QS: 13 } } = {}) {
  return {
    tiles: NAMES.slice(0, players).map((name, seat) => ({ player: String(seat), name, value: "" })),
    marks: Object.entries(marks).map(([name, adds]) => ({ name, says: name, adds, taker: "" })),
    pool,
    question: "Points for {}?",
    choice: "",
    countsHearts: false,
    isBegun: false,
    earlierHand: 0,
  };
}

const nazareen = (players) => keypad({ players, pool: 0, marks: {} });

/** The keypad as the server draws it for a hand in which Ann took the queen. */
function putBack(...values) {
  const pad = keypad();
  pad.tiles.forEach((tile, seat) => (tile.value = String(values[seat])));
  pad.marks[0].taker = "0";
  return pad;
}

/**
 * Presses numbers, marks and `clear`. `@2` is the third tile, and `26/give` a key with a choice.
 */
function press(pad, keys) {
  for (const key of keys.split(" ")) {
    const [value, choice = ""] = key.split("/");
    const mark = pad.marks.find(({ name }) => name === key);
    if (key.startsWith("@")) pad.selectedPlayer = key.slice(1);
    else if (key === "clear") sums.pressClear(pad);
    else if (mark) sums.pressMark(pad, mark);
    else sums.pressNumber(pad, { value, choice, isOnly: key === "out" });
    pad.isBegun ||= !key.startsWith("@");
  }
  return pad;
}

const numbers = (pad) => pad.tiles.map(({ value }) => value);
const inWords = (pad) => sums.numbersInWords(pad).replaceAll("\xa0", " ");

function posted({ tiles, marks, choice }) {
  const fields = [
    ...tiles.map(({ player, value }) => [`p${player}`, value]),
    ...marks.map(({ name, taker }) => [name, taker]),
    ["choice", choice],
  ];
  return Object.fromEntries(fields.filter(([, value]) => value));
}

describe("a hand of Hearts", () => {
  for (const hand of HANDS) {
    test(`${hand.keys}, for ${hand.players} ${hand.rules}`, () => {
      assert.deepEqual(posted(press(keypad(hand), hand.keys)), hand.posted);
    });
  }

  test("has its last number worked out, or all the rest once nothing is left", () => {
    const rests = ["15 6", "15 6 4", "13 13", "20 10"].map((keys) =>
      sums.valueOfBlanks(press(keypad(), keys)),
    );
    assert.deepEqual(rests, [null, 1, 0, 0]);
  });

  test("keeps a last number that the scorer gave when another is changed", () => {
    assert.deepEqual(numbers(press(keypad(), "15 6 4 1 @0 14")), ["14", "6", "4", "1"]);
  });

  test("loses its other numbers and its queen to a moon", () => {
    assert.deepEqual(posted(press(keypad(), "QS 2 6 26")), { p2: "26" });
  });

  test("in a short pack counts hearts that outnumber the queen's points as hearts", () => {
    assert.equal(numbers(press(keypad({ pool: 14, marks: { QS: 5 } }), "QS 7"))[0], "12");
  });

  test("is put in words as it would be saved", () => {
    assert.equal(inWords(press(keypad(), "QS 2 6 4")), "Ann 15 with QS, Ben 6, Cat 4, Dan 1");
    assert.equal(inWords(press(keypad(), "0 6")), "Ann 0, Ben 6, Cat ?, Dan ?");
  });
});

describe("a hand that is being edited", () => {
  test("has its last number worked out again when another is changed", () => {
    assert.equal(
      inWords(press(putBack(15, 6, 4, 1), "@2 3")),
      "Ann 15 with QS, Ben 6, Cat 3, Dan 2",
    );
  });

  for (const keys of ["@0 6 @1 15", "@1 15 @0 6"]) {
    test(`loses its queen's mark when two scores are swapped by ${keys}`, () => {
      assert.deepEqual(posted(press(putBack(15, 6, 4, 1), keys)), { p0: "6", p1: "15", p2: "4" });
    });
  }
});

describe("a hand of Queen Nazareen", () => {
  test("takes one key for each of ten players", () => {
    const keys = "2 out 1 1 1 1 1 1 1 1";
    assert.deepEqual(numbers(press(nazareen(10), keys)), keys.split(" "));
  });

  test("has only one player out", () => {
    assert.deepEqual(numbers(press(nazareen(4), "out 2 out")), ["", "2", "out", ""]);
  });

  test("has nothing worked out", () => {
    assert.equal(inWords(press(nazareen(4), "1 out 2")), "Ann 1, Ben out, Cat 2, Dan ?");
  });
});

describe("the prompt", () => {
  const prompts = {
    "15 6": "Points for Cat?",
    "@3 1": "Points for Ann?",
    "15 QS": "Ben has QS. How many hearts?",
    "15 6 4": "That is everyone.",
    "QS 2 6 4": "Ann gets 15. That is everyone.",
    "15 6 4 3": "That makes 28, and a hand has 26.",
    "15 6 4 0": "That makes 25, and a hand has 26.",
    "@2 26": "Cat shot the moon!",
  };
  for (const [keys, prompt] of Object.entries(prompts)) {
    test(`after ${keys} is "${prompt}"`, () => {
      assert.equal(sums.promptFor(press(keypad(), keys)), prompt);
    });
  }

  test("asks for a mark that is counted apart", () => {
    const pad = press(keypad({ marks: { QS: 13, JD: 0 } }), "15 6 4");
    assert.equal(sums.promptFor(pad), "Tap the taker's tile, then JD.");
  });

  test("says that numbers are left from an earlier hand, and then Clear clears them all", () => {
    const pad = Object.assign(press(keypad(), "QS 2 6"), { earlierHand: 1 });
    assert.equal(sums.promptFor(pad), "These are for hand 1. ⌫ clears them.");
    assert.deepEqual(posted(press(pad, "clear")), {});
  });
});
