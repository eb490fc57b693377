// Sends taps one at a time, retrying until the server answers. Their ids make retries safe.

import { pathOf } from "./network.js";
import { answersOf, takesBack } from "./outbox.js";

const USER_WAITS_MS = 3000;

/** @param {Pick<Dependencies, "outbox" | "messages" | "network" | "clock" | "page">} dependencies */
export function createSender({ outbox, messages, network, clock, page }) {
  /** @type {string | null} */
  let retryReason = null;
  /** @type {{ tap: Tap, stop: AbortController } | null} */
  let inFlight = null;
  let sending = false;

  /** A held tap is sent again whenever the table changes, so that its question stays true. */
  function isSending() {
    const { question, open, at = 0 } = outbox.held()?.held ?? {};
    const isOutOfDate = Boolean(question) && !open && at < page.screen().version;
    return outbox.all().length > 0 && (!outbox.held() || isOutOfDate);
  }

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
    body.set("seen", String(tap.began.seen));
    body.set("own", outbox.ownOutcomesBefore(tap));
    // Only the server can tell whether typed text has ended a hand.
    if (tap.began.hand && tap.form !== "type") body.set("playing", String(tap.began.hand));
    const results = outbox.unsent().filter(({ ends }) => ends && takesBack(tap));
    if (results.length) body.set("then", results.map(({ began }) => began.hand).join(" "));
    if (tap.waited) body.set("waited", "");
    if (tap.asked) body.set("asked", "");
    if (tap.held?.question) body.set("pending", "");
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
    const [{ signal }, { version }] = [inFlight.stop, page.screen()];
    const reply = await network.request(tap.url, { seconds: 10, body: bodyOf(tap), signal });
    inFlight = null;
    const [now] = outbox.all();
    // The reply is out of date if the tap has since been discarded, answered or sent anew.
    if (now?.id !== tap.id || now.discard !== tap.discard || now.redone !== tap.redone) return null;
    if (!reply?.outcome) return reply?.message || "Still sending.";
    if (["recorded", "already", "dropped"].includes(reply.outcome)) await onAccepted(tap, reply);
    else if (reply.outcome === "refused") onRefused(tap, reply);
    else hold(tap, { question: reply.html, at: Math.max(reply.tapVersion, version) });
    return null;
  }

  /** @param {Tap} tap */
  const isOnScreen = (tap) => page.forms().some((form) => pathOf(form.url) === pathOf(tap.url));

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
    // Clear the form, unless the user has begun the next entry in it, or has gone back to this one.
    const isUntouched =
      form && !isBegunSince(form) && JSON.stringify(form.values()) === JSON.stringify(tap.values);
    if (isUntouched && !tap.clears && !tap.discard) form.clear();
    const isShown = isOnScreen(tap);
    const hasBegunMore = page.forms().some(isBegunSince);
    const isOwnChange = reply.outcome === "recorded" || tap.discard;
    if (isShown && !reply.goTo) redraw(tap, reply, isOwnChange ? 1 : 0);
    if (reply.message) messages.set([...messages.get(), reply.message]);
    if (reply.tapVersion) outbox.markRecorded(tap, reply.tapVersion);
    else outbox.giveUp(tap);
    if (reply.fill.length) {
      if (!isShown) await page.goTo(tap.url);
      page.fillResult(tap.began, reply.fill);
    }
    const isAskedFor = reply.outcome === "dropped";
    if (!reply.goTo || !(isShown || isAskedFor)) return;
    if ((isAskedFor || !hasBegunMore) && (await page.goTo(reply.goTo))) return;
    // The next screen is not coming, so confirm the tap here.
    if (reply.outcome === "recorded") page.showGoodNews(`Saved: ${tap.says}.`);
  }

  /**
   * Stops the outbox at a tap, until the user decides.
   * @type {(tap: Tap, why: Partial<Hold>) => void}
   */
  function hold(tap, why) {
    const { since = clock.now(), later = false } = outbox.held()?.held ?? {};
    const held = { why: "", question: "", at: 0, open: null, since, later, ...why };
    outbox.update(tap, {
      held,
      unanswered: tap.unanswered,
      asked: tap.asked || Boolean(held.question),
    });
  }

  /**
   * Shows a refusal in the tap's form, if the user is waiting there. Otherwise asks what to do.
   * @param {Tap} tap
   * @param {Reply} reply
   */
  function onRefused(tap, reply) {
    if (reply.status !== 422 || tap.waited) return hold(tap, { why: reply.message });
    const isAwaited = clock.now() - (tap.redone ?? tap.at) < USER_WAITS_MS;
    const isFormFree = isOnScreen(tap) && !(tap.clears && formOf(tap)?.began());
    const isOnlyTap = tap.alone && outbox.all().length === 1 && !tap.unanswered;
    const isEdited = tap.redone && tap.typed && !answersOf(tap).length;
    if (!(isAwaited && isFormFree && reply.html && (isOnlyTap || isEdited))) {
      return outbox.update(tap, { waited: true, unanswered: tap.unanswered });
    }
    // After a tap on a pad, a refusal may move the button that the user is aiming at next.
    page.show(reply.html, { byOthers: !tap.typed || hasOthersChanges(reply, 0) });
    if (isOnlyTap) outbox.remove(tap);
    else hold(tap, { open: tap.form });
    if (tap.clears) page.refill(tap);
  }

  outbox.changes.addEventListener("change", send);

  return {
    send,
    isSending,
    retryReason: () => retryReason,
  };
}
