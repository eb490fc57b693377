// Requests for screens, which give up in good time: on bad wifi a request can hang for minutes.

/** @param {string | undefined} url */
export const pathOf = (url) => url?.split("?")[0];

/**
 * The server's side of this is web/protocol.py.
 * @param {Response} response
 * @returns {Promise<Reply>}
 */
async function replyIn(response) {
  const { status, headers } = response;
  /** @param {string} name */
  const words = (name) => decodeURIComponent(headers.get(name) ?? "");
  return {
    status,
    version: Number(headers.get("Table-Version")),
    outcome: headers.get("Tap-Outcome"),
    tapVersion: Number(headers.get("Tap-Version")),
    anyway: words("Tap-Anyway"),
    words: words("Words"),
    fill: [...new URLSearchParams(headers.get("Fill") ?? "")],
    goTo: headers.get("Go-To"),
    html: await response.text(),
  };
}

/** @param {Pick<Parts, "fetch" | "clock" | "csrfHeader">} parts */
export function createNetwork({ fetch, clock, csrfHeader }) {
  /** @type {Set<() => void>} */
  const pauses = new Set();

  /**
   * Gives null if no reply came.
   * @param {string} url
   * @param {RequestOptions} options
   */
  async function request(url, { seconds, signal, headers, body }) {
    const controller = new AbortController();
    const abort = () => controller.abort();
    const cancelTimeout = clock.after(seconds * 1000, abort);
    signal.addEventListener("abort", abort);
    try {
      const response = await fetch(url, {
        method: body ? "POST" : "GET",
        headers: { "HX-Request": "true", ...(body && csrfHeader), ...headers },
        body,
        cache: "no-store", // Or else a reload queues behind the poll for the same address.
        signal: controller.signal,
      });
      return await replyIn(response);
    } catch {
      return null;
    } finally {
      cancelTimeout();
      signal.removeEventListener("abort", abort);
    }
  }

  /**
   * @param {number} seconds
   * @returns {Promise<void>}
   */
  function pause(seconds) {
    return new Promise((resolve) => {
      function end() {
        pauses.delete(end);
        resolve();
      }
      pauses.add(end);
      clock.after(seconds * 1000, end);
    });
  }

  /** Ends every pause early, because trying again is worth it now. */
  const wake = () => pauses.forEach((end) => end());

  return { request, pause, wake };
}
