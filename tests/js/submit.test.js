import assert from "node:assert/strict";
import { test } from "node:test";

import { play } from "./fakes/page.js";
import { Tab } from "./fakes/tab.js";

const WAITING = "That is waiting to be sent already. Delete takes it back.";

test("a result empties its form at once, and a tap closes its dialog", () => {
  const tab = new Tab();
  tab.save(15, 6, 4);
  assert.deepEqual([tab.page.valuesIn("result"), tab.page.closedDialogOf], [[], "result"]);
});

test("Save with no numbers keeps no blank hand, and says so until the next tap", async () => {
  const tab = new Tab();
  tab.save(15, 6, 4);
  await tab.time.pass(250);
  tab.save("", "", "");
  assert.deepEqual(tab.messages.get(), [], "a second press is no new attempt");
  await tab.time.pass(3000);
  tab.save("", "", "");
  assert.deepEqual(
    [tab.waiting.length, tab.messages.get()],
    [1, ["There are no numbers to save yet."]],
  );
  tab.card("2C");
  assert.deepEqual(tab.messages.get(), []);
});

test("the same tap again is dropped, in silence only if it came within a second", async () => {
  const tab = new Tab();
  tab.card("5C");
  await tab.time.pass(1000);
  tab.card("5C");
  assert.deepEqual([tab.waiting, tab.messages.get()], [["5C"], []]);
  await tab.time.pass(1);
  tab.page.shown = play(2);
  tab.card("5C");
  assert.deepEqual([tab.waiting, tab.messages.get()], [["5C"], [WAITING]]);
});

test("a filled-in form that is sent again is never dropped in silence", () => {
  const tab = new Tab({ shown: play(1, 0, { forms: ["payment"] }) });
  tab.fill("payment", "1");
  tab.submitTap(tab.tapOn("payment", "Dan pays Ben 1"));
  tab.submitTap(tab.tapOn("payment", "Dan pays Ben 1"));
  assert.deepEqual([tab.waiting.length, tab.messages.get()], [1, [WAITING]]);
});

test("the same tap in the next hand is another entry", () => {
  const tab = new Tab();
  tab.card("JC");
  tab.save(1, 0, 2, 3);
  tab.card("JC");
  assert.deepEqual(tab.waiting, ["JC", "Hand 1: 1 0 2 3", "JC"]);
});

test("an entry that is typed again is another entry", () => {
  const tab = new Tab();
  const texts = ["stop", "8S", "stop", "stop"];
  for (const text of texts) tab.type(text);
  assert.deepEqual(tab.waiting, texts);
});

test("a setting that is put back ends as it was last saved", () => {
  const tab = new Tab({ shown: play(1, 0, { forms: ["describe"] }) });
  const coins = ["0.05 EUR", "0.10 EUR", "0.07 EUR", "0.05 EUR"];
  for (const coin of coins) tab.submitTap(tab.tapOn("describe", coin));
  assert.deepEqual(tab.waiting, coins);
});

test("a result that does not add up stays in its form while there is no connection", () => {
  const tab = new Tab();
  tab.page.isCutOff = () => true;
  tab.fill("result", 20, 9);
  tab.submitTap(tab.tapOn("result", "20 9", { ends: true, clears: true, doubt: "That makes 29." }));
  assert.deepEqual(
    [tab.waiting, tab.page.valuesIn("result"), tab.messages.get()],
    [[], [20, 9], ["Not saved. That makes 29."]],
  );
});

test("and comes back to its form if the connection turns out to be gone", async () => {
  const tab = new Tab();
  tab.fill("result", 20, 9);
  tab.submitTap(tab.tapOn("result", "20 9", { ends: true, clears: true, doubt: "That makes 29." }));
  await tab.wifi.last.lose();
  tab.undoStack.returnDoubtful();
  assert.deepEqual([tab.outbox.unsent(), tab.page.valuesIn("result")], [[], [20, 9]]);
});
