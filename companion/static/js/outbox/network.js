// Requests with a timeout, since on bad wifi a request can hang for minutes.

/** @param {string | undefined} url */
export const pathOf = (url) => url?.split("?")[0];

/**
 * @param {Response} response
 * @returns {Promise<Reply>}
 */
async function readReply(response) {
  const { status, headers } = response;
  /** @param {string} name */
  const decoded = (name) => decodeURIComponent(headers.get(name) ?? "");
  return {
    status,
    version: Number(headers.get("Table-Version")),
    outcome: headers.get("Tap-Outcome"),
    tapVersion: Number(headers.get("Tap-Version")),
    message: decoded("Words"),
    fill: [...new URLSearchParams(headers.get("Fill") ?? "")],
    goTo: headers.get("Go-To"),
    html: await response.text(),
  };
}

/** @param {Pick<Dependencies, "fetch" | "clock" | "csrfHeader">} dependencies */
export function createNetwork({ fetch, clock, csrfHeader }) {
  /** @type {Set<() => void>} */
  const pauses = new Set();

  /**
   * Returns null if no reply came.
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
        cache: "no-store", // Otherwise a reload queues behind the poll of the same URL.
        signal: controller.signal,
      });
      return await readReply(response);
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

  /** Ends every pause early. */
  const wake = () => pauses.forEach((end) => end());

  return { request, pause, wake };
}
