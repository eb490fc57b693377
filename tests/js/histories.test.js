// Random evenings on bad wifi, with two tabs and reloads. Taps must be recorded in the order in
// which they were made. Each must be recorded exactly once, unless the user knows that it was not.

import assert from "node:assert/strict";
import { test } from "node:test";

import { play } from "./fakes/page.js";
import { Tab } from "./fakes/tab.js";

const EVENINGS = Number(process.env.HISTORIES ?? 50);
const STEPS = 120;

function seeded(seed) {
  let state = seed * 7919;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  return { below, pick: (items) => items[below(items.length)] };
}

/** The part of the server that the phone relies on. A tap's text says how it will be judged. */
class Server {
  version = 1;
  /** The texts of the taps that stand, in order. */
  book = [];
  /** The taps that cannot be undone, because another phone has recorded something after them. */
  #buried = new Set();
  #versions = new Map();
  #withdrawn = new Set();

  answer({ tap, text, discard, waited, "answer-clash": answer }) {
    const reply =
      discard === undefined ? this.#record(tap, text, waited, answer) : this.#withdraw(tap, text);
    return { ...reply, screen: play(this.version, 1, { problem: reply.status === 422 && text }) };
  }

  get #question() {
    return { outcome: "asked", version: this.version };
  }

  recordForAnotherPhone() {
    this.version += 1;
    this.#buried = new Set(this.book);
  }

  #record(id, text, waited, answer) {
    if (this.#versions.has(id)) return { outcome: "recorded", version: this.#versions.get(id) };
    if (answer?.endsWith("drop")) return { outcome: "dropped" };
    if (this.#withdrawn.has(id)) return this.#question;
    if (text.endsWith("refused")) {
      return waited === undefined
        ? { status: 422, outcome: "refused", words: "No." }
        : this.#question;
    }
    if (text.endsWith("clashing") && !answer) return this.#question;
    this.book.push(text);
    this.#versions.set(id, (this.version += 1));
    return { outcome: "recorded", version: this.version };
  }

  #withdraw(id, text) {
    if (this.book.at(-1) === text && !this.#buried.has(text)) this.book.pop();
    else if (this.book.includes(text)) return this.#question;
    this.#withdrawn.add(id);
    return { outcome: "dropped" };
  }
}

class Evening {
  server = new Server();
  made = [];
  discarded = new Set();
  /** The taps that were refused in their own form. */
  explained = new Set();
  /** The taps that the user discarded, and was then told could no longer be undone. */
  tooLate = new Set();

  constructor(seed) {
    this.random = seeded(seed);
    const first = new Tab();
    this.tabs = [first, first.another()];
    ({ wifi: this.wifi, time: this.time } = first);
  }

  get #tab() {
    return this.random.pick(this.tabs);
  }

  tap() {
    const kind = this.random.pick(["good", "good", "good", "clashing", "refused"]);
    const text = `${this.made.length} ${kind}`;
    this.made.push(text);
    this.#tab.card(text);
  }

  discardLast() {
    const tab = this.#tab;
    this.discarded.add(tab.outbox.unsent().at(-1)?.says);
    tab.undoStack.discardLast();
  }

  decideOnHeld() {
    const tab = this.#tab;
    const tap = tab.outbox.held();
    if (!tap) return;
    if (!tap.discard && tap.says.endsWith("clashing") && this.random.below(2)) {
      return tab.answer("mine");
    }
    (tap.discard ? this.tooLate : this.discarded).add(tap.says);
    if (tap.discard || this.random.below(2)) tab.heldActions.discard(tap);
    else tab.answer("drop");
  }

  anotherPhonePlays() {
    this.server.recordForAnotherPhone();
  }

  reload() {
    const index = this.random.below(2);
    this.tabs[index] = this.tabs[index].reload(play(this.server.version));
  }

  /** The browser tells a tab that another has changed the storage. */
  notify() {
    this.#tab.outbox.notify();
  }

  wait() {
    return this.time.pass(this.random.pick([10, 600, 4000, 11_000]));
  }

  /** A request reaches the server, whose reply then takes its own time. */
  arrive() {
    const request = this.random.pick(this.wifi.open);
    if (request) request.reply ??= this.server.answer(request.form);
  }

  async reply() {
    const request = this.random.pick(this.wifi.open);
    await request?.answer(request.reply ?? this.server.answer(request.form));
    for (const { page } of this.tabs) {
      if (page.causes.length) this.explained.add(page.shown.problem);
    }
  }

  /** Loses a request, or its reply if the request has arrived. */
  lose() {
    return this.random.pick(this.wifi.open)?.lose();
  }

  /** A request that the phone has stopped waiting for reaches the server after all. */
  arriveLate() {
    const request = this.random.pick(this.wifi.requests.filter(({ isOpen }) => !isOpen));
    if (request) this.server.answer(request.form);
  }

  async play() {
    const steps = "tap tap tap reply reply reply arrive arrive lose lose wait wait notify notify";
    const all =
      `${steps} decideOnHeld decideOnHeld discardLast reload arriveLate anotherPhonePlays`.split(
        " ",
      );
    for (let step = 0; step < STEPS; step += 1) {
      await this[this.random.pick(all)]();
      await this.time.pass(1);
    }
  }

  /** Mends the wifi, decides on every held tap, and delivers every stray request. */
  async finish() {
    for (let step = 0; this.tabs[0].waiting.length; step += 1) {
      assert.ok(step < 10 * STEPS, `the outbox is stuck with ${this.tabs[0].waiting}`);
      this.decideOnHeld();
      if (this.wifi.open.length) await this.reply();
      else await this.time.pass(4000);
    }
    for (const { form } of this.wifi.requests) this.server.answer(form);
  }
}

test("every tap is recorded once and in order, or the user knows that it is not", async () => {
  const seen = { recorded: 0, discarded: 0, explained: 0, tooLate: 0 };
  for (let seed = 1; seed <= EVENINGS; seed += 1) {
    const evening = new Evening(seed);
    await evening.play();
    await evening.finish();
    const { made, discarded, explained, tooLate, server } = evening;
    const stands = (text) => tooLate.has(text) || !(discarded.has(text) || explained.has(text));
    assert.deepEqual(server.book, made.filter(stands), `with the seed ${seed}`);
    seen.recorded += server.book.length;
    for (const kind of ["discarded", "explained", "tooLate"]) {
      seen[kind] += made.filter((text) => evening[kind].has(text)).length;
    }
  }
  for (const [kind, count] of Object.entries(seen)) assert.ok(count > 0, `no tap was ${kind}`);
});
