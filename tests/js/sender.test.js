import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { ERROR, play, TABLE } from "./fakes/page.js";
import { Tab } from "./fakes/tab.js";

describe("sending", () => {
  test("a tap is posted with its id, what the user knew, and the CSRF token", () => {
    const tab = new Tab({ shown: play(7, 3) });
    tab.card("5C");
    const { url, method, headers, form } = tab.wifi.last;
    assert.deepEqual([url, method], [TABLE, "POST"]);
    assert.deepEqual(headers, { "HX-Request": "true", "X-CSRFToken": "token" });
    const tap = tab.outbox.all()[0].id;
    assert.deepEqual(form, { version: "7", text: "5C", tap, seen: "7", own: "", playing: "3" });
  });

  test("typed text names no hand, since it may have ended one", () => {
    const tab = new Tab();
    tab.type("Cat 4D");
    assert.equal(tab.wifi.last.form.playing, undefined);
  });

  test("quick taps go one at a time and in order, each naming those before it", async () => {
    const tab = new Tab();
    const cards = ["5C", "KC", "3C", "4S", "9S"];
    for (const card of cards) tab.card(card);
    for (const version of [2, 3, 4, 5, 6]) {
      assert.equal(tab.wifi.open.length, 1);
      await tab.recorded(version);
    }
    assert.deepEqual(tab.wifi.texts, cards);
    assert.deepEqual([tab.wifi.last.form.seen, tab.wifi.last.form.own], ["1", "2 3 4 5"]);
    assert.deepEqual([tab.waiting, tab.screen().version], [[], 6]);
  });

  test("a lost request is sent again with the same id, ever more slowly up to 4 seconds", async () => {
    const tab = new Tab();
    tab.card("5C");
    for (const wait of [500, 1000, 2000, 4000, 4000]) {
      await tab.wifi.last.lose();
      await tab.time.pass(wait - 1);
      assert.deepEqual([tab.wifi.open.length, tab.sender.retryReason()], [0, "Still sending."]);
      await tab.time.pass(1);
      assert.equal(tab.wifi.open.length, 1);
    }
    await tab.recorded(2);
    assert.equal(new Set(tab.wifi.requests.map(({ form }) => form.tap)).size, 1);
    assert.deepEqual([tab.waiting, tab.sender.retryReason(), tab.messages.get()], [[], null, []]);
  });

  test("a request that hangs is given up after ten seconds and sent again", async () => {
    const tab = new Tab();
    tab.card("5C");
    await tab.time.pass(9999);
    assert.equal(tab.wifi.open.length, 1);
    await tab.time.pass(501);
    assert.deepEqual([tab.wifi.texts, tab.wifi.open.length], [["5C", "5C"], 1]);
  });

  test("when the network comes back, a tap does not wait out its pause", async () => {
    const tab = new Tab();
    tab.card("5C");
    await tab.wifi.last.lose();
    tab.network.wake();
    await tab.time.pass(0);
    assert.deepEqual(tab.wifi.texts, ["5C", "5C"]);
  });

  test("a reply with no outcome is explained in its own words, and the tap waits", async () => {
    const tab = new Tab();
    tab.card("5C");
    const words = "The database is locked by another program.";
    await tab.wifi.last.answer({ status: 503, words, screen: play(1, 1, { problem: words }) });
    assert.deepEqual(
      [tab.sender.retryReason(), tab.waiting, tab.outbox.held()],
      [words, ["5C"], null],
    );
    await tab.time.pass(500);
    await tab.recorded(2);
    assert.deepEqual(tab.waiting, []);
  });

  test("a reply that another tab has already dealt with is not dealt with twice", async () => {
    const tab = new Tab();
    tab.card("5C");
    tab.card("KC");
    tab.another();
    const reply = { outcome: "already", version: 2, words: "has already saved.", screen: play(2) };
    for (const request of tab.wifi.open) await request.answer(reply);
    assert.deepEqual([tab.waiting, tab.messages.get()], [["KC"], ["has already saved."]]);
  });

  test("another tab's late reply does not hold a tap that has been answered", async () => {
    const tab = new Tab();
    tab.card("5C");
    const other = tab.another();
    const [first, late] = tab.wifi.open;
    const clash = { outcome: "asked", version: 2, screen: "Whose version?" };
    await first.answer(clash);
    tab.answer("mine");
    await late.answer(clash);
    assert.deepEqual(
      [other.outbox.held(), tab.wifi.last.form["answer-clash"]],
      [null, "checksum mine"],
    );
  });
});

describe("an accepted tap", () => {
  test("brings others' changes only if the table has moved on further than it", async () => {
    const tab = new Tab();
    tab.card("5C");
    await tab.recorded(2);
    tab.card("KC");
    await tab.recorded(4);
    tab.card("3C");
    await tab.wifi.last.answer({ outcome: "already", version: 5, screen: play(5) });
    assert.deepEqual(
      tab.page.causes.map(({ byOthers }) => byOthers),
      [false, true, true],
    );
  });

  test("empties its form, unless the user has changed that since", async () => {
    for (const [since, left] of [
      [[], []],
      [["2"], ["2"]],
    ]) {
      const tab = new Tab({ shown: play(1, 0, { forms: ["payment"] }) });
      tab.fill("payment", "1");
      tab.submitTap(tab.tapOn("payment", "Dan pays Ben 1"));
      if (since.length) tab.fill("payment", ...since);
      await tab.recorded(2);
      assert.deepEqual(tab.page.valuesIn("payment"), left);
    }
  });

  test("does not draw over another pad, another screen or an error", async () => {
    const others = [
      play(1, 1, { url: `${TABLE}?mode=type` }),
      play(1, 0, { url: `${TABLE}/scores` }),
      ERROR,
    ];
    for (const other of others) {
      const tab = new Tab();
      tab.card("5C");
      tab.page.shown = other;
      await tab.recorded(2);
      assert.deepEqual([tab.page.shown, tab.waiting], [other, []]);
    }
  });

  /**
   * Sends a fine from the rulings screen. Returns the tab, and a function that accepts the fine.
   */
  function fining() {
    const tab = new Tab({
      shown: play(1, 0, { url: `${TABLE}/rulings`, forms: ["fine"] }),
    });
    tab.submitTap(tab.tapOn("fine", "Ben is fined 2"));
    return [tab, () => tab.wifi.last.answer({ outcome: "recorded", version: 2, goTo: TABLE })];
  }

  test("goes on to the screen that the server names", async () => {
    const [tab, answer] = fining();
    tab.page.reachable.set(TABLE, play(2));
    await answer();
    assert.deepEqual([tab.screen().url, tab.messages.get()], [TABLE, []]);
  });

  test("is confirmed in a message if that screen does not come", async () => {
    const [tab, answer] = fining();
    await answer();
    assert.deepEqual(tab.page.goodNews, ["Saved: Ben is fined 2."]);
  });

  test("does not take the user away from something that they have begun since", async () => {
    const [tab, answer] = fining();
    await tab.time.pass(100);
    tab.fill("fine", "5");
    await answer();
    assert.deepEqual([tab.page.asked, tab.page.valuesIn("fine")], [[], ["5"]]);
    assert.deepEqual(tab.page.goodNews, ["Saved: Ben is fined 2."]);
  });
});

describe("a tap that is rejected", () => {
  test("alone and at once is explained in its form, with its numbers", async () => {
    const tab = new Tab();
    tab.save(20, 10, 2);
    await tab.refused("That makes 32.");
    assert.deepEqual([tab.waiting, tab.page.shown.problem], [[], "That makes 32."]);
    assert.deepEqual(
      [tab.page.valuesIn("result"), tab.page.causes],
      [[20, 10, 2], [{ byOthers: false }]],
    );
  });

  test("from a pad counts as a change under the finger that has gone straight on", async () => {
    const tab = new Tab();
    tab.card("2C");
    await tab.refused();
    assert.deepEqual(tab.page.causes, [{ byOthers: true }]);
  });

  const reasonsToHold = {
    "the user has stopped waiting": (tab) => tab.time.pass(3000),
    "another tap is behind it": (tab) => tab.card("KC"),
    "its form has the next hand in it": (tab) => tab.fill("result", 7),
    "its screen has gone": (tab) => (tab.page.shown = play(1, 0, { url: `${TABLE}/scores` })),
    async "an earlier try may still arrive"(tab) {
      await tab.wifi.last.lose();
      await tab.time.pass(500);
    },
  };
  for (const [reason, meanwhile] of Object.entries(reasonsToHold)) {
    test(`brings a question if ${reason}`, async () => {
      const tab = new Tab();
      tab.save(20, 10, 2);
      await meanwhile(tab);
      await tab.refused("That makes 32.");
      assert.deepEqual([tab.wifi.last.form.text, tab.wifi.last.form.waited], ["20 10 2", ""]);
      await tab.asked(1);
      assert.deepEqual([tab.outbox.held().says, tab.page.causes], ["Hand 1: 20 10 2", []]);
    });
  }

  test("holds up those behind it until the user decides", async () => {
    const tab = new Tab();
    tab.card("2C");
    tab.card("KC");
    await tab.asked(1);
    await tab.time.pass(60_000);
    assert.deepEqual([tab.wifi.texts, tab.sender.isSending()], [["2C"], false]);
    tab.heldActions.discard(tab.outbox.held());
    assert.deepEqual(tab.wifi.texts, ["2C", "KC"]);
  });

  test("again after it was changed is explained in its form, and keeps its place", async () => {
    const tab = new Tab();
    tab.save(20, 10, 2);
    tab.save(15, 6, 4);
    await tab.asked(1);
    await tab.heldActions.goBack(tab.outbox.held());
    tab.save(20, 9, 2);
    await tab.refused("That makes 31.");
    assert.deepEqual(
      [tab.page.shown.problem, tab.page.valuesIn("result"), tab.outbox.held().held.open],
      ["That makes 31.", [20, 9, 2], "result"],
    );
  });
});
