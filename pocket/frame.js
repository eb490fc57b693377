// The frame that shows the app's pages. It reopens the last page, and handles downloads.

import { readNote, writeNote } from "./releases.js";

const HOME = new URL("app/", location.href).href;
const [frame] = document.querySelectorAll("iframe");
// A frame on the page always has a window, which stays the same as the frame navigates.
const frameWindow = /** @type {Window} */ (frame.contentWindow);
let lastUrl = "";

function rememberPage() {
  const page = frameWindow.document;
  document.title = page.title;
  // Only the screens of a table or a group can be reopened by their URL.
  const href = page.getElementById("app") ? page.location.href : HOME;
  if (href !== lastUrl) writeNote("place", (lastUrl = href)).catch(() => {});
}

/**
 * Downloads a file from the app. A link with `download` would bypass the service worker.
 * @param {string} url
 * @param {AskWorker} ask
 */
async function download(url, ask) {
  const { status, headers, body } = await ask({
    method: "GET",
    url,
    headers: [],
    body: new ArrayBuffer(0),
  });
  if (status !== 200) return frameWindow.location.assign(url);
  const replyHeaders = new Headers(headers);
  const disposition = replyHeaders.get("Content-Disposition") ?? "";
  const [, encoded = "", plain] =
    disposition.match(/filename\*=UTF-8''(.+)|filename="?([^";]+)"?$/) ?? [];
  const href = URL.createObjectURL(
    new Blob([body], { type: replyHeaders.get("Content-Type") ?? "" }),
  );
  Object.assign(document.createElement("a"), {
    href,
    download: plain ?? decodeURIComponent(encoded),
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Opens the app at the page that was last shown. Resolves once that page has loaded.
 * @param {{ ask: AskWorker, onHomePage: () => unknown }} options
 * @returns {Promise<void>}
 */
export async function showApp({ ask, onHomePage }) {
  const last = await readNote("place");
  return new Promise((resolve) => {
    const onLoad = () => {
      const [page, { href }] = [frameWindow.document, frameWindow.location];
      if (!href.startsWith(HOME)) return;
      rememberPage();
      page.addEventListener("screenshown", () => setTimeout(rememberPage), { capture: true });
      page.addEventListener("click", (event) => {
        // The frame has its own element classes, so `instanceof` does not work here.
        const link = /** @type {Element} */ (event.target).closest("a");
        if (!link?.hasAttribute("download")) return;
        event.preventDefault();
        download(link.href, ask);
      });
      if (href === HOME) onHomePage();
      resolve();
    };
    frame.addEventListener("load", onLoad);
    frameWindow.location.replace(last ?? HOME);
  });
}
