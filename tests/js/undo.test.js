import assert from "node:assert/strict";
import { test } from "node:test";

import { play } from "./fakes/page.js";
import { Tab } from "./fakes/tab.js";

const unsent = (tab) => tab.outbox.unsent().map(({ says }) => says);

test("with nothing unsent, Undo and Redo are the server's", () => {
  const tab = new Tab();
  tab.undo();
  tab.undo();
  tab.redo();
  assert.deepEqual(tab.waiting, ["undo", "undo", "redo"]);
});

test("Undo takes back the last unsent hand, and puts its numbers back for that hand", () => {
  const tab = new Tab({ shown: play(2, 2) });
  tab.save(15, 6, 4);
  tab.undo();
  assert.deepEqual([unsent(tab), tab.page.valuesIn("result")], [[], [15, 6, 4]]);
  tab.save(15, 5, 4);
  assert.deepEqual(unsent(tab), ["Hand 2: 15 5 4"]);
});

test("numbers that Undo puts back are about the table as it is by then", () => {
  const tab = new Tab();
  tab.save(15, 6, 4);
  tab.page.shown = play(2, 2);
  tab.undo();
  tab.save();
  assert.deepEqual(unsent(tab), ["Hand 2: 15 6 4"]);
});

test("Undo goes back through unsent hands, and each returns in its turn", () => {
  const tab = new Tab();
  tab.save(15, 6, 4);
  tab.save(0, 13, 13);
  tab.fill("result", 7);
  tab.undo();
  tab.undo();
  tab.save(15, 5, 4);
  tab.save();
  assert.deepEqual(unsent(tab), ["Hand 1: 15 5 4", "Hand 2: 0 13 13"]);
  assert.deepEqual(tab.page.valuesIn("result"), [7]);
});

test("Redo puts back the unsent hand as a new tap, and only then what the server undid", async () => {
  const tab = new Tab();
  tab.undo();
  await tab.recorded(2);
  tab.save(15, 6, 4);
  const first = tab.wifi.last.form.tap;
  tab.undo();
  assert.equal(tab.undoStack.toRedo().says, "Hand 1: 15 6 4");
  tab.redo();
  assert.deepEqual([unsent(tab), tab.page.valuesIn("result")], [["Hand 1: 15 6 4"], []]);
  const [{ id, unanswered }] = tab.outbox.unsent();
  assert.deepEqual([id === first, unanswered], [false, false]);
  tab.redo();
  assert.deepEqual(unsent(tab), ["Hand 1: 15 6 4", "redo"]);
});

test("Redo goes in the opposite order to Undo, across the server's and the phone's", () => {
  const tab = new Tab();
  tab.card("5C");
  tab.undo();
  tab.undo();
  tab.redo();
  tab.redo();
  assert.deepEqual(unsent(tab), ["undo", "redo", "5C"]);
});

test("what was undone outlasts a reload, but not a new entry on this phone or another", () => {
  const afterwards = [
    [(tab) => tab.reload(), "5C"],
    [(tab) => tab.card("KC"), undefined],
    [(tab) => tab.page.show(JSON.stringify(play(2)), { byOthers: true }), undefined],
  ];
  for (const [happen, toRedo] of afterwards) {
    const tab = new Tab();
    tab.card("5C");
    tab.undo();
    assert.equal((happen(tab) ?? tab).undoStack.toRedo()?.says, toRedo);
  }
});
