import assert from "node:assert/strict";
import { test } from "node:test";

import { createPoller } from "../../companion/static/js/outbox/poller.js";
import { ERROR, play, TABLE } from "./fakes/page.js";
import { Tab } from "./fakes/tab.js";

const LOST = "No connection.";

function polling({ shown = play(3), isConnected = true, isAlone = false } = {}) {
  const tab = new Tab({ shown });
  tab.poller = createPoller({
    ...tab,
    isAlone,
    showConnectionProblem: (words) => (tab.connectionProblem = words),
  });
  tab.poller.start(isConnected);
  return tab;
}

/** The After-Version header of each open request, or undefined if the request has none. */
const waitingAfter = (tab) => tab.wifi.open.map(({ headers }) => headers["After-Version"]);

test("news is shown as another phone's, and the next poll waits for what comes after it", async () => {
  const tab = polling();
  assert.deepEqual(
    [tab.wifi.last.url, tab.wifi.last.method, waitingAfter(tab)],
    [TABLE, "GET", ["3"]],
  );
  await tab.wifi.last.answer({ screen: play(4) });
  assert.deepEqual(
    [tab.page.causes, waitingAfter(tab)],
    [[{ fromPoll: true, byOthers: true }], ["4"]],
  );
});

test("after no news it asks again at once, but a second later if the server would not wait", async () => {
  const tab = polling();
  await tab.time.pass(25_000);
  await tab.wifi.last.answer({ status: 204 });
  assert.deepEqual([waitingAfter(tab), tab.connectionProblem], [["3"], null]);
  await tab.wifi.last.answer({ status: 204 });
  await tab.time.pass(999);
  assert.deepEqual(waitingAfter(tab), []);
  await tab.time.pass(1);
  assert.deepEqual(waitingAfter(tab), ["3"]);
});

test("a lost poll means out of touch, until a request that waits for nothing is answered", async () => {
  const tab = polling();
  await tab.wifi.last.lose();
  await tab.time.pass(1999);
  assert.deepEqual([tab.connectionProblem, waitingAfter(tab)], [LOST, []]);
  await tab.time.pass(1);
  assert.deepEqual(waitingAfter(tab), [undefined]);
  await tab.wifi.last.answer({ screen: play(3) });
  assert.deepEqual([tab.connectionProblem, tab.page.causes, waitingAfter(tab)], [null, [], ["3"]]);
});

test("a poll that hangs is given up after 32 seconds, or 8 if the connection was in doubt", async () => {
  for (const [isConnected, ms] of [
    [true, 32_000],
    [false, 8000],
  ]) {
    const tab = polling({ isConnected });
    await tab.time.pass(ms - 1);
    assert.equal(tab.connectionProblem, undefined);
    await tab.time.pass(1);
    assert.equal(tab.connectionProblem, LOST);
  }
});

test("the server's own message is shown if it cannot answer", async () => {
  const tab = polling();
  await tab.wifi.last.answer({ status: 503, words: "The database cannot be reached." });
  assert.equal(tab.connectionProblem, "The database cannot be reached.");
});

test("a link that has stopped working is shown, and no longer polled", async () => {
  const tab = polling();
  await tab.wifi.last.answer({ status: 404, words: "No game has this link.", screen: ERROR });
  await tab.time.pass(60_000);
  assert.deepEqual(
    [tab.page.shown, tab.connectionProblem, tab.wifi.requests.length],
    [ERROR, null, 1],
  );
});

test("a sleeping phone asks for nothing, and catches up when it wakes", async () => {
  const tab = polling();
  tab.poller.stop();
  await tab.time.pass(60_000);
  assert.deepEqual([waitingAfter(tab), tab.connectionProblem], [[], undefined]);
  tab.poller.start(false);
  await tab.wifi.last.answer({ screen: play(9) });
  assert.equal(tab.screen().version, 9);
});

test("starting again leaves only one poll", async () => {
  const tab = polling();
  tab.poller.start(true);
  await tab.time.pass(5000);
  assert.deepEqual(waitingAfter(tab), ["3"]);
});

test("a question is not polled, and nor is a table inside a phone", () => {
  assert.deepEqual(polling({ shown: ERROR }).wifi.requests, []);
  assert.deepEqual(polling({ isAlone: true }).wifi.requests, []);
});

test("the screen is not updated under a finger until it lifts, or for a second", async () => {
  for (const [lifts, ms] of [
    [true, 60],
    [false, 600],
  ]) {
    const tab = polling();
    tab.poller.fingerDown();
    await tab.wifi.last.answer({ screen: play(4) });
    await tab.time.pass(450);
    assert.equal(tab.screen().version, 3);
    if (lifts) tab.poller.fingerUp();
    await tab.time.pass(ms);
    assert.equal(tab.screen().version, 4);
  }
});

test("news waits for the answer to a tap, and is dropped if that answer is newer", async () => {
  const tab = polling();
  const poll = tab.wifi.last;
  tab.card("5C");
  await poll.answer({ screen: play(4) });
  await tab.time.pass(5000);
  assert.equal(tab.screen().version, 3);
  await tab.recorded(5);
  await tab.time.pass(30);
  assert.deepEqual(
    [tab.screen().version, tab.page.causes.length, waitingAfter(tab)],
    [5, 1, ["5"]],
  );
});

test("news is not drawn over a question that has come up meanwhile", async () => {
  const tab = polling();
  tab.page.shown = ERROR;
  await tab.wifi.last.answer({ screen: play(4) });
  assert.deepEqual(tab.page.shown, ERROR);
});

test("a table that has gone back to an earlier version, as after a restore, is shown", async () => {
  const tab = polling();
  await tab.wifi.last.answer({ screen: play(2) });
  assert.equal(tab.screen().version, 2);
});

test("a screen that Back brought from the browser's memory is drawn again, once", async () => {
  const tab = polling({ isConnected: false });
  tab.poller.markScreenStale();
  await tab.wifi.last.answer({ screen: play(3) });
  await tab.wifi.last.answer({ screen: play(3) });
  assert.equal(tab.page.causes.length, 1);
});

test("a screen that shows its group's debts is redrawn when only the group has changed", async () => {
  const tab = polling({ shown: play(3, 1, { groupVersion: "7" }) });
  assert.equal(tab.wifi.last.headers["After-Group-Version"], "7");
  await tab.wifi.last.answer({ screen: play(3, 1, { groupVersion: "8" }) });
  assert.deepEqual(
    [tab.page.causes.length, tab.wifi.last.headers["After-Group-Version"]],
    [1, "8"],
  );
});
