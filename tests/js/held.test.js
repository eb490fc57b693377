import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { play, TABLE } from "./fakes/page.js";
import { Tab } from "./fakes/tab.js";

/** Two hands are unsent, and the first has clashed with a table that is now in `hand`. */
async function clashing(hand = 2) {
  const tab = new Tab();
  tab.save(15, 6, 4);
  tab.save(0, 13, 13);
  await tab.asked(hand);
  tab.sees(play(hand, hand));
  await tab.time.pass(5000);
  return tab;
}

const act = (tab, action) => tab.heldActions[action](tab.outbox.held());

describe("an answer", () => {
  test("is sent with the same tap, in the place of an earlier answer to that question", async () => {
    const tab = await clashing();
    tab.answer("mine");
    await tab.asked(3);
    tab.answer("drop");
    const [first, , again] = tab.wifi.requests.map(({ form }) => form);
    assert.deepEqual(again, { ...first, asked: "", "answer-clash": "checksum drop" });
  });

  for (const [what, tableAt, answer, behind] of [
    ["adds a hand puts the hands behind it after it", 2, "as-hand-2", 3],
    ["adds a hand leaves its number on one that the table may have", 3, "as-hand-3", 2],
    ["corrects a hand moves nothing", 2, "mine", 2],
  ]) {
    test(`that ${what}`, async () => {
      const tab = await clashing(tableAt);
      tab.answer(answer);
      await tab.recorded(9, 3);
      const { playing, own } = tab.wifi.last.form;
      assert.deepEqual(
        [tab.waiting, playing, own],
        [[`Hand ${behind}: 0 13 13`], `${behind}`, "9"],
      );
    });
  }

  test("that drops the tap lets the hand behind go as the hand that it was made for", async () => {
    const tab = await clashing();
    tab.answer("drop");
    await tab.wifi.last.answer({ outcome: "dropped", screen: play(2, 2) });
    assert.deepEqual([tab.wifi.last.form.text, tab.wifi.last.form.playing], ["0 13 13", "2"]);
  });

  test("may open another screen, or fill in the result form", async () => {
    const tab = await clashing();
    tab.answer("keypad");
    await tab.wifi.last.answer({
      outcome: "dropped",
      fill: "p0=15&p1=6",
      goTo: `${TABLE}/hands/1`,
    });
    assert.deepEqual(
      [tab.page.valuesIn("result"), tab.page.asked],
      [["15", "6"], [`${TABLE}/hands/1`]],
    );
  });
});

describe("a question", () => {
  test("is asked afresh when the table changes, and stays put off if it was", async () => {
    const tab = await clashing();
    tab.heldActions.putOff(tab.outbox.held(), true);
    assert.equal(tab.wifi.open.length, 0);
    tab.sees(play(3, 1));
    await tab.asked(3, "And now?");
    const { question, later } = tab.outbox.held().held;
    assert.deepEqual([question, later, tab.wifi.open.length], ['"And now?"', true, 0]);
    assert.equal(tab.wifi.last.form.pending, "");
  });

  test("is asked afresh after a reload", async () => {
    const tab = (await clashing()).reload();
    assert.deepEqual([tab.outbox.held(), tab.wifi.texts], [null, ["15 6 4", "15 6 4"]]);
  });

  test("about an undo is asked afresh once its hand has been entered again", async () => {
    const tab = new Tab({ shown: play(2, 2) });
    tab.undo(1);
    await tab.asked(3);
    tab.save(15, 4, 6);
    assert.deepEqual([tab.wifi.last.form.text, tab.wifi.last.form.then], ["undo", "1"]);
  });
});

describe("Go back", () => {
  test("from a lone tap puts it in its form, and leaves nothing waiting", async () => {
    const tab = new Tab();
    tab.save(26);
    await tab.asked(1);
    await act(tab, "goBack");
    assert.deepEqual([tab.page.valuesIn("result"), tab.waiting], [[26], []]);
  });

  test("keeps what was typed, though a lost reply means that the server must be told", async () => {
    const tab = new Tab();
    tab.fill("type", "20p");
    tab.submitTap(tab.tapOn("type", "20p"));
    await tab.wifi.last.lose();
    await tab.time.pass(1000);
    await tab.asked(1);
    await act(tab, "goBack");
    await tab.wifi.last.answer({ outcome: "dropped", screen: play(2) });
    assert.deepEqual([tab.page.valuesIn("type"), tab.waiting], [["20p"], []]);
  });

  test("from a tap with nothing typed deletes it", async () => {
    const tab = new Tab();
    tab.card("5C");
    await tab.asked(2);
    await act(tab, "goBack");
    assert.deepEqual(tab.waiting, []);
  });

  test("gives the changed hand the held one's place, id and version", async () => {
    const tab = await clashing();
    tab.fill("result", 7);
    await act(tab, "goBack");
    tab.sees(play(3, 2));
    assert.deepEqual(
      [tab.page.valuesIn("result"), tab.page.revealed],
      [[15, 6, 4], { id: "result", version: "1" }],
    );
    tab.save(15, 5, 4);
    const [first, again] = tab.wifi.requests.map(({ form }) => form);
    assert.deepEqual([again.text, again.tap, again.seen], ["15 5 4", first.tap, "1"]);
    assert.deepEqual(tab.waiting, ["Hand 1: 15 5 4", "Hand 2: 0 13 13"]);
    assert.deepEqual(tab.page.valuesIn("result"), [7]);
  });

  test("and then Delete empties the form, and brings back what was there", async () => {
    const tab = await clashing();
    tab.fill("result", 7);
    await act(tab, "goBack");
    act(tab, "discard");
    assert.deepEqual(tab.page.valuesIn("result"), [7]);
  });

  test("goes to the tap's screen first, and says so if its form is not there", async () => {
    const tab = await clashing();
    tab.page.shown = play(2, 0, { url: `${TABLE}/scores`, forms: [] });
    await act(tab, "goBack");
    assert.deepEqual([tab.page.asked, tab.waiting.length], [[TABLE], 2]);
    assert.match(tab.messages.get()[0], /still waiting/);
  });
});

test("taps follow their table to a new link, and to no other table", async () => {
  const tab = new Tab();
  tab.save(15, 6, 4);
  await tab.wifi.last.answer({ status: 404, outcome: "refused", words: "No game has this link." });
  assert.equal(tab.outbox.held().held.why, "No game has this link.");
  const other = new Tab({ ...tab, tableUrl: "/t/other", table: { id: "8-1" } });
  const renewed = new Tab({ ...tab, tableUrl: "/t/new" });
  assert.deepEqual([other.waiting, tab.waiting, renewed.waiting.length], [[], [], 1]);
  assert.equal(tab.wifi.last.url, "/t/new");
});

describe("Send it first", () => {
  const seatDan = (tab) =>
    tab.submitTap(tab.tapOn("join", "Dan joins", { url: `${TABLE}/players` }));

  test("sends what a held hand needs, and then the hand again", async () => {
    const tab = await clashing();
    seatDan(tab);
    act(tab, "sendFirst");
    await tab.recorded(3, 2);
    assert.deepEqual(tab.wifi.texts, ["15 6 4", "Dan joins", "15 6 4"]);
  });

  test("is not offered for more play, nor for a tap made before the hold", async () => {
    const playing = await clashing();
    playing.card("2C");
    const early = new Tab();
    early.save(15, 6, 4);
    seatDan(early);
    await early.asked(1);
    assert.deepEqual(
      [playing.heldActions.fixingTap(), early.heldActions.fixingTap()],
      [null, null],
    );
  });
});

test("a question that was put off comes back when play goes on behind it", async () => {
  const tab = await clashing();
  tab.heldActions.putOff(tab.outbox.held(), true);
  tab.save(13, 13, 0);
  assert.equal(tab.outbox.held().held.later, false);
});
