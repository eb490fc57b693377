// Sends taps one at a time, retrying until the server answers. Their ids make retries safe.

import { pathOf } from "./network.js";

const USER_WAITS_MS = 3000;

/** @param {Pick<Dependencies, "outbox" | "messages" | "network" | "clock" | "page">} dependencies */
export function createSender({ outbox, messages, network, clock, page }) {
  /** @type {string | null} */
  let retryReason = null;
  /** @type {{ tap: Tap, stop: AbortController } | null} */
  let inFlight = null;
  let sending = false;

  const isSending = () => outbox.all().length > 0 && !outbox.held();

  async function send() {
    if (inFlight && outbox.all()[0]?.discard && !inFlight.tap.discard) inFlight.stop.abort();
    if (sending || !isSending()) return;
    sending = true;
    try {
      for (let tries = 0; isSending();) {
        retryReason = await attempt(outbox.all()[0]);
        tries = retryReason ? tries + 1 : 0;
        outbox.notify();
        if (retryReason) await network.pause(Math.min(0.25 * 2 ** tries, 4));
      }
    } finally {
      [sending, retryReason] = [false, null];
    }
  }

  /** @param {Tap} tap */
  function bodyOf(tap) {
    const body = new URLSearchParams([...tap.fields, ["tap", tap.id]]);
    // The answer to a question already has these fields.
    if (!body.has("seen")) {
      body.set("seen", String(tap.began.seen));
      body.set("own", outbox.ownOutcomesBefore(tap));
      // Only the server can tell whether typed text has ended a hand.
      if (tap.began.hand && tap.form !== "type") body.set("playing", String(tap.began.hand));
    }
    if (tap.anyway) body.set("anyway", String(tap.anyway));
    if (tap.discard) body.set("discard", "");
    return body;
  }

  /**
   * Sends a tap once. Returns the reason to retry, or null.
   * @param {Tap} tap
   */
  async function attempt(tap) {
    inFlight = { tap, stop: new AbortController() };
    outbox.update(tap, { unanswered: true });
    const { signal } = inFlight.stop;
    const reply = await network.request(tap.url, { seconds: 10, body: bodyOf(tap), signal });
    inFlight = null;
    const [now] = outbox.all();
    // The reply is out of date if the tap has since been discarded, answered or sent anew.
    if (now?.id !== tap.id || now.discard !== tap.discard || now.redone !== tap.redone) return null;
    if (!reply?.outcome) return reply?.message || "Still sending.";
    if (["recorded", "already", "dropped"].includes(reply.outcome)) await onAccepted(tap, reply);
    else onRejected(tap, reply);
    return null;
  }

  /**
   * Whether the tap's screen is showing. An unrelated question, which has no version, does not
   * count.
   * @param {Tap} tap
   */
  const isOnScreen = (tap) =>
    (page.screen().version || tap.form === "answer" || tap.redone) &&
    page.forms().some((form) => pathOf(form.url) === pathOf(tap.url));

  /** @param {Tap} tap */
  const formOf = (tap) => (isOnScreen(tap) ? page.form(tap.form) : null);

  /** @type {(reply: Reply, ownChanges: number) => boolean} */
  const hasOthersChanges = (reply, ownChanges) => {
    const { version } = page.screen();
    return version > 0 && reply.version - version > ownChanges;
  };

  /** @type {(tap: Tap, reply: Reply, ownChanges: number) => void} */
  const redraw = (tap, reply, ownChanges) => {
    const { url = tap.url } = page.screen(); // The user may have switched pads since.
    if (reply.html && url === tap.url) {
      page.show(reply.html, { byOthers: hasOthersChanges(reply, ownChanges) });
    }
  };

  /**
   * Removes a tap that the server has accepted, and shows the next screen.
   * @param {Tap} tap
   * @param {Reply} reply
   */
  async function onAccepted(tap, reply) {
    const form = formOf(tap);
    /** @param {PageForm} other */
    const isBegunSince = (other) => (other.began()?.at ?? 0) > tap.at;
    // Clear the form, unless the user has begun the next entry in it.
    const isUntouched =
      form && !isBegunSince(form) && JSON.stringify(form.values()) === JSON.stringify(tap.values);
    if (isUntouched && !tap.clears) form.clear();
    const isShown = isOnScreen(tap);
    const hasBegunMore = page.forms().some(isBegunSince);
    if (isShown && !reply.goTo) redraw(tap, reply, Number(reply.outcome !== "already"));
    if (reply.message) messages.set([...messages.get(), reply.message]);
    if (reply.tapVersion) outbox.markRecorded(tap, reply.tapVersion);
    else outbox.remove(tap);
    if (!isShown || !reply.goTo || (!hasBegunMore && (await page.goTo(reply.goTo)))) return;
    // The next screen is not coming, so confirm the tap here and prevent a second answer.
    page.form("answer")?.remove();
    if (reply.outcome === "recorded") page.showGoodNews(`Saved: ${tap.says}.`);
    outbox.notify();
  }

  /**
   * Holds a tap that the server has rejected or questioned, unless its form can explain why.
   * @param {Tap} tap
   * @param {Reply} reply
   */
  function onRejected(tap, reply) {
    const asked = reply.outcome === "asked";
    const isAwaited = clock.now() - (tap.redone ?? tap.at) < USER_WAITS_MS;
    const isFormInUse = tap.clears && formOf(tap)?.began();
    const canExplain =
      (asked || reply.status === 422) && reply.html && isOnScreen(tap) && !isFormInUse;
    const isOnlyTap = tap.alone && outbox.all().length === 1 && !tap.unanswered;
    if (isAwaited && canExplain && isOnlyTap) return explainInForm(tap, reply);
    const opens = asked && isAwaited && tap.redone;
    const held = {
      why: asked ? "" : reply.message,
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
   * Shows the server's question or refusal at once, and puts the tap back in its form.
   * @param {Tap} tap
   * @param {Reply} reply
   */
  function explainInForm(tap, reply) {
    const asked = reply.outcome === "asked";
    const fills = reply.fill.length && page.form("result");
    // After a tap on a pad, a refusal may move the button that the user is aiming at next.
    if (!fills) {
      page.show(reply.html, { byOthers: !asked && (!tap.typed || hasOthersChanges(reply, 0)) });
    }
    outbox.remove(tap);
    if (fills) page.fillResult(tap.began, reply.fill);
    else if (!asked && tap.clears) page.refill(tap);
    else if (tap.ends) page.keepUntilAnswered(tap);
  }

  outbox.changes.addEventListener("change", send);

  return {
    isSending,
    retryReason: () => retryReason,
  };
}
