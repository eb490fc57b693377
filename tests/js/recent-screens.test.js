import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { play, TABLE } from "./fakes/page.js";
import { Tab } from "./fakes/tab.js";

function change(tab, next, byOthers) {
  tab.recentScreens.remember({ byOthers, controls: null });
  tab.page.shown = next;
}

function known(tab) {
  const { seen, hand } = tab.recentScreens.tapStart();
  return { seen, hand };
}

describe("what the user knew on starting a tap", () => {
  test("is the screen before, until a change is a second old", async () => {
    const tab = new Tab();
    change(tab, play(2, 2), true);
    await tab.time.pass(999);
    assert.deepEqual(known(tab), { seen: 1, hand: 1 });
    await tab.time.pass(1);
    assert.deepEqual(known(tab), { seen: 2, hand: 2 });
  });

  test("is the oldest screen of the last second", async () => {
    const tab = new Tab();
    change(tab, play(2), true);
    await tab.time.pass(600);
    change(tab, play(3), true);
    assert.equal(known(tab).seen, 1);
    await tab.time.pass(600);
    assert.equal(known(tab).seen, 2);
  });

  test("includes at once the hand that their own tap has led to", () => {
    const tab = new Tab();
    change(tab, play(2, 2), false);
    assert.deepEqual(known(tab), { seen: 1, hand: 2 });
  });

  test("is the new screen at once if they had asked for it", () => {
    const tab = new Tab();
    change(tab, play(2, 2), true);
    tab.recentScreens.forget();
    assert.deepEqual(known(tab), { seen: 2, hand: 2 });
  });

  test("does not change while they fill a form in", async () => {
    const tab = new Tab();
    tab.fill("result", 15, 6, 4);
    change(tab, play(2, 2), true);
    await tab.time.pass(5000);
    tab.save();
    assert.deepEqual([tab.wifi.last.form.seen, tab.wifi.last.form.playing], ["1", "1"]);
  });
});

describe("the hand in play", () => {
  test("moves on with each unsent result, and the taps between fall in their own hands", () => {
    const tab = new Tab();
    for (const hand of [1, 2]) {
      tab.card("JC");
      tab.save(hand, 0, 2, 3);
    }
    tab.card("JC");
    assert.deepEqual(
      tab.outbox.all().map(({ began }) => began.hand),
      [1, 1, 2, 2, 3],
    );
  });

  test("is not moved on twice by a result that the screen shows already", () => {
    const tab = new Tab();
    tab.save(15, 6, 4);
    tab.page.shown = play(2, 2);
    assert.equal(tab.recentScreens.handInPlay(), 2);
  });

  test("stays moved on by a recorded result while the screen lags behind it", async () => {
    const tab = new Tab();
    tab.save(15, 6, 4);
    tab.page.shown = play(1, 1, { url: `${TABLE}?mode=type` });
    await tab.recorded(2, 2);
    assert.deepEqual([tab.waiting, tab.screen().hand, tab.recentScreens.handInPlay()], [[], 1, 2]);
    tab.page.shown = play(3, 1);
    assert.equal(tab.recentScreens.handInPlay(), 1);
  });

  test("goes back with an unsent undo", () => {
    const tab = new Tab({ shown: play(2, 2) });
    tab.undo(1);
    tab.save(15, 6, 4);
    assert.deepEqual(tab.waiting, ["undo", "Hand 1: 15 6 4"]);
  });

  test("is unknown if a newer screen may or may not show that undo", () => {
    const tab = new Tab({ shown: play(2, 2) });
    tab.undo(1);
    tab.page.shown = play(3, 2);
    tab.save(15, 6, 4);
    assert.deepEqual(
      [tab.waiting[1], tab.recentScreens.handInPlay()],
      ["The next hand: 15 6 4", 0],
    );
  });
});
