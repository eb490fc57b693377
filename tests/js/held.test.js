import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { canEdit } from "../../companion/static/js/outbox/held.js";
import { play, QUESTION, TABLE } from "./fakes/page.js";
import { Tab } from "./fakes/tab.js";

/** Two hands are unsent, and the first has clashed with a table that is now in `hand`. */
async function clashing(hand = 2) {
  const tab = new Tab();
  tab.save(15, 6, 4);
  tab.save(0, 13, 13);
  await tab.clashed(hand, hand);
  await tab.time.pass(5000);
  return tab;
}

const act = (tab, action) => tab.heldActions[action](tab.outbox.held());

describe("Record anyway", () => {
  test("sends the same tap as of the version at which it was held", async () => {
    const tab = await clashing();
    act(tab, "sendAgain");
    const [{ playing, ...first }, again] = tab.wifi.requests.map(({ form }) => form);
    assert.deepEqual([playing, again], ["1", { ...first, anyway: "2" }]);
  });

  test("puts the hands behind it after it", async () => {
    const tab = await clashing();
    act(tab, "sendAgain");
    assert.deepEqual(tab.waiting, ["The next hand: 15 6 4", "The next hand: 0 13 13"]);
    await tab.recorded(3, 3);
    assert.deepEqual([tab.wifi.last.form.playing, tab.wifi.last.form.own], [undefined, "3"]);
  });

  test("leaves its number on a hand behind it that the table may have already", async () => {
    const tab = await clashing(3);
    act(tab, "sendAgain");
    assert.deepEqual(tab.waiting, ["The next hand: 15 6 4", "Hand 2: 0 13 13"]);
  });

  test("renumbers no hand behind it from a screen that names no hand", async () => {
    const tab = await clashing();
    tab.page.shown = play(2, 0, { url: `${TABLE}/scores` });
    act(tab, "sendAgain");
    assert.deepEqual(tab.waiting, ["The next hand: 15 6 4", "Hand 2: 0 13 13"]);
  });

  test("has to be chosen again if the tap is held again", async () => {
    const tab = await clashing();
    act(tab, "sendAgain");
    await tab.clashed(3, 3);
    act(tab, "sendAgain");
    assert.equal(tab.wifi.last.form.anyway, "3");
  });
});

describe("Discard", () => {
  test("lets the hand behind go as the hand that it was made for", async () => {
    const tab = await clashing();
    act(tab, "discard");
    assert.deepEqual([tab.wifi.last.form.text, tab.wifi.last.form.playing], ["0 13 13", "2"]);
  });

  test("empties the form in which the tap was being edited, and brings back what was there", async () => {
    const tab = await clashing();
    tab.fill("result", 7);
    await act(tab, "edit");
    act(tab, "discard");
    assert.deepEqual(tab.page.valuesIn("result"), [7]);
  });
});

describe("Edit", () => {
  test("is offered only for what was filled in", async () => {
    const tab = new Tab();
    tab.card("5C");
    await tab.clashed(2);
    assert.deepEqual(
      [canEdit(tab.outbox.held()), canEdit((await clashing()).outbox.held())],
      [false, true],
    );
  });

  test("gives the changed hand the held one's place, id and version", async () => {
    const tab = await clashing();
    tab.fill("result", 7);
    await act(tab, "edit");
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

  test("goes to the tap's screen first, and says so if its form is not there", async () => {
    const tab = await clashing();
    tab.page.shown = play(2, 0, { url: `${TABLE}/scores`, forms: [] });
    await act(tab, "edit");
    assert.deepEqual([tab.page.asked, canEdit(tab.outbox.held())], [[TABLE], false]);
    assert.match(tab.outbox.held().held.why, /got in first\. Its form is gone/);
  });
});

describe("a held question", () => {
  const ask = (tab) => tab.wifi.last.answer({ outcome: "asked", screen: QUESTION });

  async function opened() {
    const tab = new Tab();
    tab.type("Ann pays Ben 50");
    tab.type("Cat pays Ben 1");
    await ask(tab);
    assert.deepEqual([tab.outbox.held().held.asked, tab.page.causes], [true, []]);
    await tab.time.pass(5000);
    act(tab, "sendAgain");
    await ask(tab);
    assert.deepEqual(tab.page.shown, QUESTION);
    return tab;
  }

  test("is shown when the user asks, and the answer is sent in its place", async () => {
    const tab = await opened();
    tab.submitTap(
      tab.tapOn("answer", "Yes", {
        fields: [
          ["text", "yes"],
          ["seen", "1"],
        ],
      }),
    );
    assert.deepEqual(tab.wifi.last.form, {
      text: "yes",
      seen: "1",
      tap: tab.wifi.requests[0].form.tap,
    });
    await tab.recorded(2);
    assert.deepEqual([tab.screen().version, tab.wifi.last.form.text], [2, "Cat pays Ben 1"]);
  });

  test("stays held if the user goes back from it", async () => {
    const tab = await opened();
    tab.submitTap(tab.tapOn("answer", "Back", { fields: [["back", ""]] }));
    assert.deepEqual([tab.outbox.held().held.open, tab.page.asked], [null, [TABLE]]);
    assert.deepEqual(tab.waiting, ["Ann pays Ben 50", "Cat pays Ben 1"]);
  });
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
    await early.clashed(2);
    assert.deepEqual(
      [playing.heldActions.fixingTap(), early.heldActions.fixingTap()],
      [null, null],
    );
  });
});
