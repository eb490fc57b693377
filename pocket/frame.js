// The frame in which the app's pages are shown: where it was last, and its downloads.

import { name, named } from "./releases.js";

const HOME = new URL("app/", location.href).href;
const [frame] = document.querySelectorAll("iframe");
// A frame that is on the page always has a window, and keeps it from one of its pages to the next.
const inner = /** @type {Window} */ (frame.contentWindow);
let place = "";

function remember() {
  const page = inner.document;
  document.title = page.title;
  // Only a screen of a table or a group can be opened again as it was.
  const href = page.getElementById("app") ? page.location.href : HOME;
  if (href !== place) name("place", (place = href)).catch(() => {});
}

/**
 * A link with `download` goes round the service worker, so its file is asked for here.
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
  if (status !== 200) return inner.location.assign(url);
  const known = new Headers(headers);
  const disposition = known.get("Content-Disposition") ?? "";
  const [, coded = "", plain] =
    disposition.match(/filename\*=UTF-8''(.+)|filename="?([^";]+)"?$/) ?? [];
  const href = URL.createObjectURL(new Blob([body], { type: known.get("Content-Type") ?? "" }));
  Object.assign(document.createElement("a"), {
    href,
    download: plain ?? decodeURIComponent(coded),
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Resolves once the first page is there.
 * @param {{ ask: AskWorker, atHome: () => unknown }} options
 * @returns {Promise<void>}
 */
export async function showApp({ ask, atHome }) {
  const last = await named("place");
  return new Promise((resolve) => {
    const attend = () => {
      const [page, { href }] = [inner.document, inner.location];
      if (!href.startsWith(HOME)) return;
      remember();
      page.addEventListener("screenshown", () => setTimeout(remember), { capture: true });
      page.addEventListener("click", (event) => {
        // The frame has its own classes of elements, so `instanceof` cannot tell what this is.
        const link = /** @type {Element} */ (event.target).closest("a");
        if (!link?.hasAttribute("download")) return;
        event.preventDefault();
        download(link.href, ask);
      });
      if (href === HOME) atHome();
      resolve();
    };
    frame.addEventListener("load", attend);
    inner.location.replace(last ?? HOME);
  });
}
