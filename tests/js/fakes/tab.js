// One browser tab: the outbox's modules, connected as `screen/context.js` and `screen/actions.js`
// connect them.

import { createHeldActions } from "../../../companion/static/js/outbox/held.js";
import { createNetwork } from "../../../companion/static/js/outbox/network.js";
import { createOutbox } from "../../../companion/static/js/outbox/outbox.js";
import {
  createRecentScreens,
  handLabel,
} from "../../../companion/static/js/outbox/recent-screens.js";
import { createSender } from "../../../companion/static/js/outbox/sender.js";
import { storedValue } from "../../../companion/static/js/outbox/stored.js";
import { createSubmitTap } from "../../../companion/static/js/outbox/submit.js";
import { createUndoStack } from "../../../companion/static/js/outbox/undo.js";
import { Clock } from "./clock.js";
import { Page, play, TABLE } from "./page.js";
import { Store } from "./storage.js";
import { Wifi } from "./wifi.js";

let lastId = 0;

export class Tab {
  csrfHeader = { "X-CSRFToken": "token" };
  newId = () => `id${(lastId += 1)}`;
  markJustChanged = () => {};
  #isOpen = true;

  constructor({
    tableUrl = TABLE,
    table = { id: "7-1674", subject: "Hearts" },
    shown = play(1),
    time = new Clock(),
    wifi = new Wifi(),
    local = new Store(),
    session = new Store(),
  } = {}) {
    Object.assign(this, { tableUrl, table, time, wifi, local, session });
    this.storage = { local: () => local, session: () => session };
    // Once a tab is closed, its timers do not ring and its requests do not come back.
    const whileOpen = (action) => (result) => this.#isOpen && action(result);
    this.clock = { ...time, after: (ms, action) => time.after(ms, whileOpen(action)) };
    this.fetch = (url, options) =>
      new Promise((resolve, reject) =>
        wifi.fetch(url, options).then(whileOpen(resolve), whileOpen(reject)),
      );

    this.page = new Page(shown);
    this.screen = this.page.screen;
    this.messages = storedValue(this.storage.local, `told:${TABLE}`, []);
    this.outbox = createOutbox(this);
    this.recentScreens = createRecentScreens(this);
    this.network = createNetwork(this);
    this.sender = createSender(this);
    this.heldActions = createHeldActions(this);
    this.undoStack = createUndoStack(this);
    this.submitTap = createSubmitTap(this);
    this.page.onLeaving = this.undoStack.screenLeaving;
    this.outbox.notify();
  }

  /** Closes this page, and returns the tab after a reload. */
  reload(shown = this.page.shown) {
    this.#isOpen = false;
    return new Tab({ ...this, shown });
  }

  /** Opens the same table in another tab of the same browser. */
  another() {
    return new Tab({ ...this, shown: this.page.shown, session: new Store() });
  }

  /** The description of each tap in the outbox. */
  get waiting() {
    return this.outbox.all().map(({ says }) => says);
  }

  /** The tap that submitting a form would make now, as `widgets/tap-forms.js` builds it. */
  tapOn(form, text, more = {}) {
    const { values = [], began = this.recentScreens.tapStart() } = this.page.drafts.get(form) ?? {};
    const { url = TABLE, version } = this.screen();
    const fields = [
      ["version", String(version)],
      ["text", text],
    ];
    const flags = { ends: false, clears: false, repeats: false, stalls: false };
    return {
      url,
      form,
      button: text,
      fields,
      says: text,
      began,
      values,
      typed: values.length > 0,
      leadsTo: 0,
      ...flags,
      ...more,
    };
  }

  /** Puts values in a form without sending it. */
  fill(form, ...values) {
    const began = this.page.drafts.get(form)?.began ?? this.recentScreens.tapStart();
    this.page.refill({ form, began, values: values.map((value, seat) => [`p${seat}`, value]) });
  }

  card(code) {
    this.submitTap(this.tapOn("pad", code));
  }

  type(text) {
    this.fill("type", text);
    this.submitTap(this.tapOn("type", text, { clears: true, repeats: true }));
  }

  /** Saves a hand's result, with these numbers or those that are in the form. */
  save(...numbers) {
    if (numbers.length) this.fill("result", ...numbers);
    const text = this.page.valuesIn("result").join(" ");
    const tap = this.tapOn("result", text, { ends: true, clears: true, repeats: true });
    this.submitTap({ ...tap, says: `${handLabel(tap.began.hand)}: ${text}` });
  }

  undo(leadsTo = 0) {
    this.submitTap(this.tapOn("undo", "undo", { repeats: true, leadsTo }));
  }

  redo() {
    this.submitTap(this.tapOn("undo", "redo", { repeats: true }));
  }

  /** Answers the last request: its tap is recorded at this version. */
  recorded(version, hand = 1) {
    return this.wifi.last.answer({ outcome: "recorded", version, screen: play(version, hand) });
  }

  /** Answers the last request with a question, which is asked at this version. */
  asked(version, question = "Whose version?") {
    return this.wifi.last.answer({ outcome: "asked", version, screen: question });
  }

  /** Presses a button of the held tap's question. */
  answer(value, name = "answer-clash") {
    this.heldActions.answer(this.outbox.held(), name, `checksum ${value}`);
  }

  /** Shows a screen that a poll has brought. */
  sees(screen) {
    this.page.shown = screen;
    this.sender.send();
  }

  /** Answers the last request: the rules refuse its tap. */
  refused(problem = "That makes 32.") {
    const screen = { ...this.page.shown, problem };
    return this.wifi.last.answer({ status: 422, outcome: "refused", words: problem, screen });
  }
}
