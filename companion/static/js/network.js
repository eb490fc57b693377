// Requests for screens, which give up in good time: on bad wifi a request can hang for minutes.

import { app } from "./shown.js";

export const csrfHeader = { "X-CSRFToken": app.dataset.csrf };

export async function request(url, { seconds, signal, headers, body }) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, seconds * 1000);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      headers: { "HX-Request": "true", ...(body && csrfHeader), ...headers },
      body,
      cache: "no-store", // Or else a reload queues behind the poll for the same address.
      signal: controller.signal,
    });
    return { ...replyIn(response), html: await response.text() };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** The server's side of this is web/protocol.py. */
function replyIn({ status, headers }) {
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
  };
}

// Ends early on any of these events, since they mean that trying again is worth it now.
export function pause(seconds) {
  return new Promise((resolve) => {
    const stop = new AbortController();
    const done = () => resolve(stop.abort());
    setTimeout(done, seconds * 1000);
    for (const name of ["online", "pageshow", "visibilitychange"]) {
      window.addEventListener(name, done, { signal: stop.signal });
    }
  });
}
