// A network on which every request waits until a test answers it or loses it.

import { setImmediate } from "node:timers/promises";

/** A response with the headers that the server writes. `screen` is its body. */
function response({ status = 200, screen, outcome, version, words, fill, goTo }) {
  const headers = Object.entries({
    "Table-Version": screen?.version,
    "Tap-Outcome": outcome,
    "Tap-Version": version,
    Words: words && encodeURIComponent(words),
    Fill: fill,
    "Go-To": goTo,
  });
  return {
    status,
    headers: new Headers(headers.filter(([, value]) => value)),
    text: async () => (screen ? JSON.stringify(screen) : ""),
  };
}

export class Wifi {
  /** Every request so far. One is open until it is answered, lost or given up. */
  requests = [];

  get open() {
    return this.requests.filter(({ isOpen }) => isOpen);
  }

  get last() {
    return this.requests.at(-1);
  }

  /** The `text` field of each tap that has been sent, as often as it was sent. */
  get texts() {
    return this.requests.filter(({ form }) => form).map(({ form }) => form.text);
  }

  fetch = (url, { method, headers, body, signal }) =>
    new Promise((resolve, reject) => {
      const end = (how, result) => {
        request.isOpen = false;
        how(result);
        return setImmediate();
      };
      const request = {
        url,
        method,
        headers,
        form: body && Object.fromEntries(body),
        isOpen: true,
        answer: (reply) => end(resolve, response(reply)),
        lose: () => end(reject, new TypeError("The wifi lost it.")),
      };
      signal.addEventListener("abort", request.lose);
      this.requests.push(request);
    });
}
