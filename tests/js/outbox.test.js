import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { play, TABLE } from "./fakes/page.js";
import { Store } from "./fakes/storage.js";
import { Tab } from "./fakes/tab.js";

function storing(taps) {
  const local = new Store();
  local.setItem(`outbox:${TABLE}`, JSON.stringify(taps));
  return new Tab({ local });
}

describe("what is stored", () => {
  test("unsent taps survive a reload, with their ids and in their order", async () => {
    let tab = new Tab();
    tab.card("5C");
    tab.card("KC");
    tab = tab.reload();
    const [before, after] = tab.wifi.requests;
    assert.deepEqual(after.form, before.form);
    await tab.recorded(2);
    assert.deepEqual(tab.wifi.texts, ["5C", "5C", "KC"]);
  });

  test("the keys and a tap's fields are those that phones already have", async () => {
    const tab = new Tab();
    tab.card("5C");
    await tab.wifi.last.answer({ outcome: "already", version: 2, words: "In.", screen: play(2) });
    tab.card("KC");
    tab.card("3C");
    tab.undo();
    await tab.asked(2);
    assert.deepEqual([...tab.local.items.keys()].sort(), [`outbox:${TABLE}`, `own:${TABLE}`]);
    assert.deepEqual([...tab.session.items.keys()], ["tab", `undone:${TABLE}`]);
    const [{ id, tab: tabId, ...stored }] = JSON.parse(tab.local.getItem(`outbox:${TABLE}`));
    const at = tab.time.now();
    assert.deepEqual(
      [id, { id: tabId }],
      [tab.wifi.last.form.tap, JSON.parse(tab.session.getItem("tab"))],
    );
    assert.deepEqual(stored, {
      ...tab.tapOn("pad", "KC"),
      began: { seen: 2, at, hand: 1 },
      at,
      alone: true,
      asked: true,
      table: "7-1674",
      subject: "Hearts",
      held: { why: "", question: '"Whose version?"', at: 2, since: at, later: false, open: null },
    });
  });

  test("an empty outbox leaves no key, so that other tables remind nobody of it", async () => {
    const tab = new Tab();
    tab.card("5C");
    await tab.recorded(2);
    assert.equal(tab.local.getItem(`outbox:${TABLE}`), null);
  });

  test("taps left unsent by the first release are sent, all from the first one's version", async () => {
    const old = (card, version) => ({
      id: card,
      at: 1,
      url: TABLE,
      form: "pad",
      says: card,
      version,
      fields: [["text", card]],
    });
    const tab = storing([old("5C", "3"), old("KC", null)]).reload();
    await tab.recorded(4);
    const [, first, second] = tab.wifi.requests.map(({ form }) => form);
    assert.deepEqual(first, { text: "5C", version: "3", tap: "5C", seen: "3", own: "" });
    assert.deepEqual(second, { text: "KC", version: "3", tap: "KC", seen: "3", own: "4" });
  });

  const refuse = () => {
    throw new Error("The operation is insecure.");
  };
  const failures = {
    refused: { getItem: refuse, setItem: refuse, removeItem: refuse },
    full: { ...new Store(), setItem: refuse },
    unreadable: { ...new Store(), getItem: () => "{", setItem: refuse },
  };
  for (const [failure, store] of Object.entries(failures)) {
    test(`taps are kept in memory and sent when storage is ${failure}`, async () => {
      const tab = new Tab({ local: store, session: store });
      tab.card("5C");
      tab.card("KC");
      await tab.recorded(2);
      assert.deepEqual([tab.wifi.texts, tab.waiting], [["5C", "KC"], ["KC"]]);
    });
  }
});

describe("the phone's own earlier taps", () => {
  test("are named only if the user had not seen their outcome", async () => {
    const tab = new Tab();
    tab.card("5C");
    await tab.recorded(2);
    tab.card("KC");
    assert.deepEqual([tab.wifi.last.form.seen, tab.wifi.last.form.own], ["2", ""]);
  });

  test("include another tab's only if they were made before this one was begun", async () => {
    for (const [isBegunFirst, own] of [
      [true, ""],
      [false, "2"],
    ]) {
      const tab = new Tab();
      const other = tab.another();
      if (isBegunFirst) tab.fill("result", 15, 6, 4);
      await tab.time.pass(100);
      other.save(15, 6, 4);
      await other.recorded(2, 2);
      tab.save(15, 6, 4);
      assert.equal(tab.wifi.last.form.own, own);
    }
  });

  test("include a held hand that was discarded, but not for taps begun after that", async () => {
    const tab = new Tab();
    tab.save(15, 6, 4);
    tab.save(0, 13, 13);
    await tab.asked(2);
    await tab.time.pass(100);
    tab.heldActions.discard(tab.outbox.held());
    assert.equal(tab.wifi.last.form.own, "h2");
    await tab.recorded(3, 3);
    tab.card("2C");
    assert.equal(tab.wifi.last.form.own, "");
  });
});

describe("discarding", () => {
  test("a tap that was never sent is only forgotten", async () => {
    const tab = new Tab();
    tab.card("5C");
    tab.card("KC");
    tab.undoStack.discardLast();
    await tab.recorded(2);
    assert.deepEqual([tab.wifi.texts, tab.waiting], [["5C"], []]);
  });

  test("a tap that hangs is given up at once, and the server is told not to let it stand", async () => {
    const tab = new Tab();
    tab.save(15, 6, 4);
    tab.undoStack.discardLast();
    await tab.time.pass(0);
    const [hanging, withdrawal] = tab.wifi.requests;
    assert.deepEqual([hanging.isOpen, withdrawal.form], [false, { ...hanging.form, discard: "" }]);
    assert.deepEqual([tab.outbox.unsent(), tab.recentScreens.handInPlay()], [[], 1]);
    await withdrawal.answer({ outcome: "dropped", words: "It is undone.", screen: play(3) });
    assert.deepEqual([tab.waiting, tab.messages.get()], [[], ["It is undone."]]);
  });

  test("a tap that can no longer be undone is held until the user has read that", async () => {
    const tab = new Tab();
    tab.card("5C");
    tab.undoStack.discardLast();
    await tab.time.pass(0);
    await tab.asked(3);
    assert.equal(tab.outbox.held().discard, true);
    tab.heldActions.discard(tab.outbox.held());
    assert.deepEqual([tab.waiting, tab.wifi.open], [[], []]);
  });
});
