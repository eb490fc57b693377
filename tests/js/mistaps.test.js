import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { createMistapGuard } from "../../companion/static/js/outbox/mistaps.js";
import { play } from "./fakes/page.js";
import { Tab } from "./fakes/tab.js";

const ROW = 10;
const TOO_LATE = ["The screen changed just as you tapped, so nothing was saved."];

/** A tab whose screen is a column of buttons. `click` returns whether the click was allowed. */
class Column {
  tab = new Tab();
  scrolled = 0;
  dialog = null;

  /** A button is its name, or `{ id, meaning }` if its meaning changes between screens. */
  constructor(buttons, traits = {}) {
    this.traits = { repeats: false, onPad: false, ...traits };
    this.#draw(buttons);
    this.guard = createMistapGuard({
      ...this.tab,
      listControls: (withTaps) => this.#controls(withTaps),
    });
  }

  #draw(buttons) {
    this.buttons = buttons.map((it) => (typeof it === "string" ? { id: it, meaning: it } : it));
  }

  #controls(withTaps) {
    const buttons = this.buttons.map(({ id, meaning }, row) => ({
      element: id,
      meaning,
      box: {
        left: 0,
        right: 100,
        top: row * ROW - this.scrolled,
        bottom: (row + 1) * ROW - this.scrolled,
      },
      tap: withTaps ? this.tab.tapOn("pad", meaning) : null,
    }));
    return { buttons, dialog: this.dialog, scrolled: this.scrolled };
  }

  change(buttons, how = {}, shown = play(this.tab.screen().version + 1)) {
    this.guard.screenLeaving({ isSameScreen: true, ...how });
    this.#draw(buttons);
    this.tab.page.shown = shown;
  }

  click(row, more = {}) {
    const button = this.buttons[row];
    const reachableIds = new Set(this.buttons.map(({ id }) => id));
    return this.guard.allows({
      x: 50,
      y: (row + 0.5) * ROW - this.scrolled,
      scrolled: this.scrolled,
      dialog: this.dialog,
      byFinger: true,
      onStatus: false,
      mayNavigate: true,
      button: button ? { ...button, ...this.traits, element: button.id, reachableIds } : null,
      ...more,
    });
  }

  pass = (ms) => this.tab.time.pass(ms);
}

/** Returns a column whose first row was clicked `ms` ago. */
async function clicked(ms, buttons, traits) {
  const column = new Column(buttons, traits);
  await column.pass(5000);
  assert.equal(column.click(0), true);
  await column.pass(ms);
  return column;
}

describe("a second click", () => {
  test("on the same button is half of a double tap for 350 ms", async () => {
    assert.equal((await clicked(350, ["undo"])).click(0), false);
    assert.equal((await clicked(351, ["undo"])).click(0), true);
  });

  test("counts on a button that is made for tapping again, as for two cards from one player", async () => {
    assert.equal((await clicked(60, ["Dan"], { repeats: true })).click(0), true);
  });

  test("counts on a neighbour that was there already, however near", async () => {
    assert.equal((await clicked(60, ["5C", "6C"])).click(1), true);
  });

  test("counts if it is further away, from the keyboard, or on the strip of unsent taps", async () => {
    for (const how of [{ x: 70 }, { byFinger: false }, { onStatus: true }]) {
      assert.equal((await clicked(60, ["undo"])).click(0, how), true);
    }
  });

  test("does not land on whatever the first one brought up", async () => {
    for (const brought of [["Next"], []]) {
      const column = await clicked(100, ["5C"], { onPad: true });
      column.change(brought);
      assert.equal(column.click(0), false);
    }
  });

  test("does not land on what a slow answer has only just brought up", async () => {
    const column = await clicked(900, ["5C"], { onPad: true });
    column.change(["Next"]);
    await column.pass(349);
    assert.equal(column.click(0), false);
    await column.pass(1);
    assert.equal(column.click(0), true);
  });

  test("pays no second line in the second after the first has gone from under it", async () => {
    const column = await clicked(100, ["Ann pays", "Cat pays"]);
    column.change(["Cat pays"]);
    await column.pass(999);
    assert.deepEqual([column.click(0), column.tab.waiting], [false, []]);
    await column.pass(1);
    assert.equal(column.click(0), true);
  });

  test("on another line pays that line, though the first has gone and it has moved", async () => {
    const column = await clicked(100, ["Ann pays", "", "", "Cat pays", "Dan pays"]);
    column.change(["", "", "Cat pays", "Dan pays"]);
    assert.deepEqual([column.click(3), column.tab.waiting], [false, ["Cat pays"]]);
  });

  test("does not answer a question that a tap on a pad has just raised", async () => {
    const column = await clicked(100, ["Save"], { onPad: true });
    column.change(["Yes"], { isQuestion: true });
    await column.pass(700);
    assert.equal(column.click(0), false);
  });

  test("goes straight on after a tap on a pad, whatever that pad now means", async () => {
    const column = await clicked(100, [{ id: "Cat", meaning: "Cat JD" }], { onPad: true });
    column.change([{ id: "Cat", meaning: "Cat QD" }]);
    await column.pass(300);
    assert.equal(column.click(0), true);
  });
});

describe("a click just after another phone's change", () => {
  async function overtaken(before, after, ms = 300) {
    const column = new Column(before);
    column.change(after, { byOthers: true });
    await column.pass(ms);
    return column;
  }
  const [jack, queen] = ["Cat JD", "Cat QD"].map((meaning) => ({ id: "Cat", meaning }));

  test("is the tap that it was aimed at, as of the screen before", async () => {
    const column = await overtaken([jack], [queen], 999);
    assert.equal(column.click(0), false);
    const { text, seen } = column.tab.wifi.last.form;
    assert.deepEqual([text, seen], ["Cat JD", "1"]);
  });

  test("is about the new screen a second later", async () => {
    const column = await overtaken([jack], [queen], 1000);
    assert.deepEqual([column.click(0), column.tab.waiting], [true, []]);
  });

  test("is about the new screen once the user's own tap on a pad has been drawn", async () => {
    const column = await clicked(400, [jack], { onPad: true });
    column.change([jack], { byOthers: true });
    column.change([queen]);
    assert.deepEqual([column.click(0), column.tab.waiting], [true, []]);
  });

  test("lands as usual if its button means the same still", async () => {
    assert.equal((await overtaken(["undo"], ["undo"])).click(0), true);
  });

  test("goes to the payment that was under it, and not to the one that has moved up", async () => {
    for (const after of [["Cat pays"], []]) {
      const column = await overtaken(["Ann pays", "Cat pays"], after);
      assert.deepEqual([column.click(0), column.tab.waiting], [false, ["Ann pays"]]);
    }
  });

  test("allows for the user's scrolling since", async () => {
    const column = await overtaken(["Ann pays", "Cat pays", "Dan pays"], ["Cat pays", "Dan pays"]);
    column.scrolled = ROW;
    assert.deepEqual([column.click(1), column.tab.waiting], [false, ["Cat pays"]]);
  });

  test("from the keyboard is about the button that had the focus, wherever that is", async () => {
    const column = await overtaken([jack], ["Claim", queen]);
    assert.deepEqual(
      [column.click(1, { byFinger: false }), column.tab.waiting],
      [false, ["Cat JD"]],
    );
  });

  test("records nothing, and says so, on a button that was not there", async () => {
    const column = await overtaken([], ["Claim"]);
    assert.deepEqual(
      [column.click(0), column.tab.waiting, column.tab.messages.get()],
      [false, [], TOO_LATE],
    );
  });

  test("lands in a dialog that the user has opened since", async () => {
    const column = await overtaken([jack], [queen]);
    column.dialog = {};
    assert.equal(column.click(0), true);
  });

  test("records nothing if a question is on the screen by now", () => {
    const column = new Column([jack]);
    column.change(["Yes"], { byOthers: true, isQuestion: true });
    assert.deepEqual(
      [column.click(0, { onQuestion: true }), column.tab.waiting, column.tab.messages.get()],
      [false, [], TOO_LATE],
    );
  });
});

describe("another screen", () => {
  test("takes clicks at once if it comes while the user is looking for it", async () => {
    const column = await clicked(999, ["Scores", "", "", "undo"]);
    column.change(["Scores", "", "", "undo"], { byOthers: true });
    column.change(["", "", "", "Play again"], { isSameScreen: false });
    assert.equal(column.click(3), true);
  });

  test("takes none for a second if it comes later, since either screen may be meant", async () => {
    const column = await clicked(1000, ["Scores", "", "", "undo"]);
    column.change(["", "", "", "Play again"], { isSameScreen: false });
    assert.deepEqual(
      [column.click(3), column.tab.waiting, column.tab.messages.get()],
      [false, [], TOO_LATE],
    );
    await column.pass(1000);
    assert.equal(column.click(3), true);
  });
});
