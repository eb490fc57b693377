// Keeps the screen current by long polling, and catches up after sleep or a lost network.

const LONGEST_POLL_SECONDS = 32;
const LOST = "Out of touch. Trying again…";

/**
 * @param {Pick<Parts, "network" | "sender" | "clock" | "page" | "outOfTouch" | "isAlone">} parts
 */
export function createPoller({ network, sender, clock, page, outOfTouch, isAlone }) {
  let running = new AbortController();
  let isFingerDown = false;
  let mayBeStale = false;

  const stop = () => running.abort();

  /**
   * @param {boolean} inTouch If the connection is in doubt, the first request waits for no news.
   */
  function start(inTouch) {
    stop();
    running = new AbortController();
    poll(running.signal, inTouch);
  }

  /**
   * @param {AbortSignal} signal
   * @param {boolean} inTouch
   */
  async function poll(signal, inTouch) {
    while (!signal.aborted) {
      const { url, version } = page.screen();
      if (!url || !version || (inTouch && isAlone)) return;
      const began = clock.now();
      const reply = await network.request(url, {
        signal,
        seconds: inTouch ? LONGEST_POLL_SECONDS : 8,
        headers: inTouch ? { "After-Version": String(version) } : {},
      });
      if (signal.aborted) return;
      const hasScreen = reply?.status === 200 && reply.version > 0;
      const isGone = reply?.status === 404 && reply.words;
      inTouch = hasScreen || reply?.status === 204;
      outOfTouch(inTouch || isGone ? null : reply?.words || LOST);
      if (isGone) return page.show(reply.html);
      if (hasScreen) {
        await quiet();
        if (!signal.aborted && isNews(reply.version, version)) {
          page.show(reply.html, { update: true, byOthers: true });
        }
      } else if (!inTouch || clock.now() - began < 1000) {
        // A server with no room to hold the request answers at once.
        await network.pause(inTouch ? 1 : 2);
      }
    }
  }

  /**
   * @param {number} latest
   * @param {number} askedAfter
   */
  function isNews(latest, askedAfter) {
    const { version } = page.screen();
    if (mayBeStale) {
      mayBeStale = false;
      return true;
    }
    return version === askedAfter ? latest !== version : version > 0 && latest > version;
  }

  /** The screen holds still under a finger, and while the answers to taps are due. */
  async function quiet() {
    const began = clock.now();
    while (sender.isSending() || (isFingerDown && clock.now() - began < 1000)) {
      await network.pause(0.03);
    }
  }

  return {
    start,
    stop,
    /** Has the next screen that comes shown, even if its version is the same. */
    distrustScreen: () => void (mayBeStale = true),
    isScreenDistrusted: () => mayBeStale,
    fingerDown: () => void (isFingerDown = true),
    /** The wait lets the click come first. */
    fingerUp: () => void clock.after(20, () => (isFingerDown = false)),
  };
}
