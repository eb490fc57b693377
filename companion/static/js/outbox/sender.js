// Sends the outbox's taps one at a time, and again until the server answers; their ids make that
// safe.

import { pathOf } from "./network.js";

const AT_ONCE_MS = 3000;

/** @param {Pick<Parts, "outbox" | "told" | "network" | "clock" | "page">} parts */
export function createSender({ outbox, told, network, clock, page }) {
  /** @type {string | null} */
  let obstacle = null;
  /** @type {{ tap: Tap, stop: AbortController } | null} */
  let flight = null;
  let sending = false;

  const isSending = () => outbox.all().length > 0 && !outbox.held();

  async function send() {
    if (flight && outbox.all()[0]?.discard && !flight.tap.discard) flight.stop.abort();
    if (sending || !isSending()) return;
    sending = true;
    try {
      for (let tries = 0; isSending();) {
        obstacle = await attempt(outbox.all()[0]);
        tries = obstacle ? tries + 1 : 0;
        outbox.changed();
        if (obstacle) await network.pause(Math.min(0.25 * 2 ** tries, 4));
      }
    } finally {
      [sending, obstacle] = [false, null];
    }
  }

  /** @param {Tap} tap */
  function bodyOf(tap) {
    const body = new URLSearchParams([...tap.fields, ["tap", tap.id]]);
    // The answer to a question repeats these from the tap that raised it.
    if (!body.has("seen")) {
      body.set("seen", String(tap.began.seen));
      body.set("own", outbox.ownBefore(tap));
      // Typed text may have ended a hand or several, which only the server can tell.
      if (tap.began.hand && tap.form !== "type") body.set("playing", String(tap.began.hand));
    }
    if (tap.anyway) body.set("anyway", String(tap.anyway));
    if (tap.discard) body.set("discard", "");
    return body;
  }

  /**
   * Sends a tap once. Gives the reason if it has to be sent again.
   * @param {Tap} tap
   */
  async function attempt(tap) {
    flight = { tap, stop: new AbortController() };
    outbox.update(tap, { unanswered: true });
    const { signal } = flight.stop;
    const reply = await network.request(tap.url, { seconds: 10, body: bodyOf(tap), signal });
    flight = null;
    const [now] = outbox.all();
    // The reply is out of date if the tap has since been discarded, answered or sent anew.
    if (now?.id !== tap.id || now.discard !== tap.discard || now.redone !== tap.redone) return null;
    if (!reply?.outcome) return reply?.words || "Waiting for the table.";
    if (["recorded", "already", "dropped"].includes(reply.outcome)) await accepted(tap, reply);
    else turnedBack(tap, reply);
    return null;
  }

  /**
   * A question has no version, and is never drawn over.
   * @param {Tap} tap
   */
  const isOnScreen = (tap) =>
    (page.screen().version || tap.form === "answer" || tap.redone) &&
    page.forms().some((form) => pathOf(form.url) === pathOf(tap.url));

  /** @param {Tap} tap */
  const formOf = (tap) => (isOnScreen(tap) ? page.form(tap.form) : null);

  /** @type {(reply: Reply, ownChanges: number) => boolean} */
  const bringsOthers = (reply, ownChanges) => {
    const { version } = page.screen();
    return version > 0 && reply.version - version > ownChanges;
  };

  /** @type {(tap: Tap, reply: Reply, ownChanges: number) => void} */
  const redraw = (tap, reply, ownChanges) => {
    const { url = tap.url } = page.screen(); // Another pad may be up by now, and stays.
    if (reply.html && url === tap.url) {
      page.show(reply.html, { byOthers: bringsOthers(reply, ownChanges) });
    }
  };

  /**
   * @param {Tap} tap
   * @param {Reply} reply
   */
  async function accepted(tap, reply) {
    const form = formOf(tap);
    /** @param {PageForm} other */
    const isBegunSince = (other) => (other.began()?.at ?? 0) > tap.at;
    // A form is cleared now unless its owner has already begun the next entry in it.
    const isUntouched =
      form && !isBegunSince(form) && JSON.stringify(form.values()) === JSON.stringify(tap.values);
    if (isUntouched && !tap.clears) form.clear();
    const isShown = isOnScreen(tap);
    const hasBegunMore = page.forms().some(isBegunSince);
    if (isShown && !reply.goTo) redraw(tap, reply, Number(reply.outcome !== "already"));
    if (reply.words) told.set([...told.get(), reply.words]);
    if (reply.tapVersion) outbox.settle(tap, reply.tapVersion);
    else outbox.remove(tap);
    if (!isShown || !reply.goTo || (!hasBegunMore && (await page.goTo(reply.goTo)))) return;
    // The screen that would have shown it is not coming, and this one must not invite it again.
    page.form("answer")?.remove();
    if (reply.outcome === "recorded") told.set([...told.get(), `Recorded: ${tap.says}.`]);
    outbox.changed();
  }

  /**
   * @param {Tap} tap
   * @param {Reply} reply
   */
  function turnedBack(tap, reply) {
    const asked = reply.outcome === "asked";
    const isAwaited = clock.now() - (tap.redone ?? tap.at) < AT_ONCE_MS;
    const isBusy = tap.clears && formOf(tap)?.began();
    const isExplained = (asked || reply.status === 422) && reply.html && isOnScreen(tap) && !isBusy;
    const isLone = tap.alone && outbox.all().length === 1 && !tap.unanswered;
    if (isAwaited && isExplained && isLone) return explainInForm(tap, reply);
    const opens = asked && isAwaited && tap.redone;
    const held = {
      why: asked ? "The table has to be asked first." : reply.words,
      asked,
      anyway: reply.anyway,
      clashes: reply.outcome === "held",
      at: reply.tapVersion,
      since: clock.now(),
      open: opens ? "answer" : null,
    };
    outbox.update(tap, { held, unanswered: tap.unanswered, anyway: asked ? tap.anyway : null });
    if (opens) page.show(reply.html);
    else if (held.clashes && isOnScreen(tap)) redraw(tap, reply, 0);
  }

  /**
   * A lone tap that is questioned or refused at once stays in its form, and is explained there.
   * @param {Tap} tap
   * @param {Reply} reply
   */
  function explainInForm(tap, reply) {
    const asked = reply.outcome === "asked";
    const fills = reply.fill.length && page.form("result");
    // After a tap on a pad the finger goes straight on, and a refusal may move what it is bound
    // for.
    if (!fills) {
      page.show(reply.html, { byOthers: !asked && (!tap.typed || bringsOthers(reply, 0)) });
    }
    outbox.remove(tap);
    if (fills) page.fillResult(tap.began, reply.fill);
    else if (!asked && tap.clears) page.refill(tap);
    else if (tap.ends) page.keepUntilAnswered(tap);
  }

  outbox.changes.addEventListener("change", send);

  return {
    isSending,
    /** Why the first tap has not gone through yet, if it has been tried. */
    obstacle: () => obstacle,
  };
}
