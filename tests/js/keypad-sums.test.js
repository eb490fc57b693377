import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";

import * as sums from "../../companion/static/js/outbox/keypad-sums.js";

const NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo"];
// tests/web/games/test_keypad.py checks the other half: that the server scores each post as expected.
const HANDS = JSON.parse(readFileSync(new URL("hearts-by-keypad.json", import.meta.url)));

function keypad({ players = 4, pool = 26, marks = [] } = {}) {
  return {
    tiles: NAMES.slice(0, players).map((name, seat) => ({ player: String(seat), name, value: "" })),
    marks: marks.map((name) => ({ name, says: name, taker: "", points: name === "JD" ? -10 : 1 })),
    pool,
    queen: pool && pool - (pool === 26 ? 13 : 9),
    question: "Points for {}?",
    choice: "",
    isBegun: false,
    earlierHand: 0,
  };
}

const nazareen = (players) => keypad({ players, pool: 0, marks: [] });

/** The keypad as the server draws it for a saved hand. */
function putBack(...values) {
  const pad = keypad();
  pad.tiles.forEach((tile, seat) => (tile.value = String(values[seat])));
  return pad;
}

/**
 * Presses numbers, marks and `clear`. `@2` is the third tile, and `26/give` a key with a choice.
 */
function press(pad, keys, msBetween = 1000) {
  for (const key of keys.split(" ")) {
    const [value, choice = ""] = key.split("/");
    const mark = pad.marks.find(({ name }) => name === key);
    const at = (pad.lastKey?.at ?? 0) + msBetween;
    if (key.startsWith("@")) {
      Object.assign(pad, { selectedPlayer: key.slice(1), lastKey: undefined, isRetyping: false });
    } else if (key === "clear") sums.pressClear(pad);
    else if (mark) sums.pressMark(pad, mark);
    else sums.pressNumber(pad, { value, choice, isOnly: key === "out", at });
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
      const pad = press(keypad(hand), hand.keys);
      assert.deepEqual([posted(pad), Object.values(sums.gainsOf(pad))], [hand.posted, hand.points]);
    });
  }

  test("that cannot have happened has a problem, and adds nothing to the totals", () => {
    const pads = ["20 9", "7 7 6", "15"].map((keys) => press(keypad(), keys));
    assert.deepEqual(pads.map(sums.gainsOf), [null, null, null]);
    assert.deepEqual(pads.map(sums.problemWith), [
      "That makes 29, and a hand has 26.",
      "Nobody has the queen, which is 13.",
      "Points for Ben? 11 left",
    ]);
  });

  test("whose moon is subtracted by the house rule takes 26 off", () => {
    const pad = press({ ...keypad(), moonSubtracts: true }, "26");
    assert.deepEqual(sums.gainsOf(pad), { 0: -26, 1: 0, 2: 0, 3: 0 });
  });

  test("has its last number worked out, or all the rest once nothing is left", () => {
    const rests = ["15 6", "15 6 4", "13 13", "20 10"].map((keys) =>
      sums.valueOfBlanks(press(keypad(), keys)),
    );
    assert.deepEqual(rests, [null, 1, 0, 0]);
  });

  test("keeps a last number that the scorer gave when another is changed", () => {
    assert.deepEqual(numbers(press(keypad(), "15 6 4 1 @0 14")), ["14", "6", "4", "1"]);
  });

  test("goes back to the next blank after a number is changed on the way", () => {
    assert.deepEqual(numbers(press(keypad(), "15 6 @0 14 4")), ["14", "6", "4", ""]);
  });

  test("loses its other numbers to a moon", () => {
    assert.deepEqual(posted(press(keypad(), "15 6 26")), { p2: "26" });
  });

  test("gives a number to one player if it is tapped twice within 150 ms", () => {
    assert.deepEqual(numbers(press(keypad(), "4 4", 150)), ["4", "", "", ""]);
    assert.deepEqual(numbers(press(keypad(), "4 4", 151)), ["4", "4", "", ""]);
    assert.deepEqual(numbers(press(keypad(), "4 5 @3 5", 50)), ["4", "5", "", "5"]);
  });

  test("has a shooter only while one player has all the points", () => {
    const shooters = ["@1 26", "0 0 0", "26 @1 3", "13 13"].map(
      (keys) => sums.shooterOf(press(keypad(), keys))?.name,
    );
    assert.deepEqual(shooters, ["Ben", "Dan", undefined, undefined]);
  });

  test("is put in words as it would be saved", () => {
    assert.equal(
      inWords(press(keypad({ marks: ["JD"] }), "JD 15 6 4")),
      "Ann 15 with JD, Ben 6, Cat 4, Dan 1",
    );
    assert.equal(inWords(press(keypad(), "0 6")), "Ann 0, Ben 6, Cat ?, Dan ?");
  });
});

describe("a hand that is being edited", () => {
  test("starts at its first player, even if its last number was left to be worked out", () => {
    assert.equal(sums.selectedTile(putBack(15, 6, 4, "")).name, "Ann");
  });

  test("takes a 3 as 3 for whoever had the queen", () => {
    assert.equal(inWords(press(putBack(15, 6, 4, 1), "3")), "Ann 3, Ben 6, Cat 4, Dan 13");
  });

  test("has its last number worked out again when another is changed", () => {
    assert.equal(inWords(press(putBack(15, 6, 4, 1), "@2 3")), "Ann 15, Ben 6, Cat 3, Dan 2");
  });

  for (const keys of ["@0 6 @1 15", "@1 15 @0 6", "6 15", "6 15 4", "@0 6 15 4"]) {
    test(`has two scores swapped by ${keys}`, () => {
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

  test("leaves Out with the first player after a double tap", () => {
    assert.deepEqual(numbers(press(nazareen(4), "out out", 340)), ["out", "", "", ""]);
  });

  test("is typed over seat by seat, whoever was out and whoever is now", () => {
    const withOut = (seat, left) => left.map((cards, at) => (at === seat ? "out" : cards));
    for (const was of [0, 1, 2, 3]) {
      for (const now of [0, 1, 2, 3]) {
        const pad = Object.assign(putBack(...withOut(was, [5, 3, 1, 2])), { pool: 0 });
        const keys = withOut(now, ["3", "5", "4", "1"]);
        assert.deepEqual(numbers(press(pad, keys.join(" "))), keys);
      }
    }
  });

  test("has nothing worked out", () => {
    assert.equal(inWords(press(nazareen(4), "1 out 2")), "Ann 1, Ben out, Cat 2, Dan ?");
  });
});

describe("the prompt", () => {
  const prompts = {
    "15 6": "Points for Cat? 5 left",
    "@3 1": "Points for Ann? 25 left",
    "15 6 4": "That is everyone. Tap Save.",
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
    const pad = press(keypad({ marks: ["JD"] }), "15 6 4");
    assert.equal(sums.promptFor(pad), "Tap who took JD, then its key.");
  });

  test("asks for the shooter's choice until it is made", () => {
    const pad = { ...keypad(), offersChoice: true };
    assert.equal(sums.promptFor(press(pad, "26")), "Ann shot the moon, and chooses.");
    assert.equal(sums.promptFor(press(pad, "26/give")), "Ann shot the moon!");
  });

  test("says that numbers are left from an earlier hand, and then Clear clears them all", () => {
    const pad = Object.assign(press(keypad(), "15 6"), { earlierHand: 1 });
    assert.equal(sums.promptFor(pad), "These are for hand 1. ⌫ clears them.");
    assert.deepEqual(posted(press(pad, "clear")), {});
  });
});

test("in Queen Nazareen, whoever is out gains all the cards that are left", () => {
  const gains = ["1 out 2 3", "1 1 2 3"].map((keys) => sums.gainsOf(press(nazareen(4), keys)));
  assert.deepEqual(gains, [{ 0: -1, 1: 6, 2: -2, 3: -3 }, null]);
});

describe("a correction", () => {
  test("changes only the totals whose gains differ, and none while it does not add up", () => {
    const [pad, saved] = [putBack(15, 6, 4, 1), { 0: 15, 1: 6, 2: 4, 3: 1 }];
    assert.deepEqual(sums.changesFrom(saved, pad), {});
    assert.equal(sums.changesFrom(saved, press(pad, "17")), null);
    assert.deepEqual(sums.changesFrom(saved, press(pad, "4")), { 0: 2, 1: -2 });
  });

  test("has everyone pay for a special card that is marked", () => {
    const pad = press(nazareen(4), "out 1 2 3");
    pad.marks = [{ name: "QD", says: "QD", taker: "2", points: 3 }];
    assert.deepEqual(sums.gainsOf(pad), { 0: 3, 1: -4, 2: 7, 3: -6 });
  });

  for (const [keys, value] of [
    ["49", "49"],
    ["007", "7"],
    ["-12", "-12"],
    ["12--", "12"],
    ["1234567", "12345"],
  ]) {
    test(`types ${keys} as ${value} over a total from paper`, () => {
      const pad = { ...putBack(47, 31, 12, 40), pool: 0, byDigit: true };
      for (const key of keys) sums.pressDigit(pad, key);
      assert.deepEqual(sums.gainsOf(pad), { 0: Number(value), 1: 31, 2: 12, 3: 40 });
    });
  }
});
