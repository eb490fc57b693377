// The frame in which the app's pages are shown: where it was last, and its downloads.

import { name, named } from "./releases.js";

const HOME = new URL("app/", location.href).href;
const frame = document.querySelector("iframe");
let place = null;

function remember() {
  const page = frame.contentDocument;
  document.title = page.title;
  // Only a screen of a table or a group can be opened again as it was.
  const href = page.getElementById("app") ? page.location.href : HOME;
  if (href !== place) name("place", (place = href)).catch(() => {});
}

// A link with `download` goes round the service worker, so its file is asked for here.
async function download(link, ask) {
  const { status, headers, body } = await ask({
    method: "GET",
    url: link.href,
    headers: [],
    body: new ArrayBuffer(0),
  });
  if (status !== 200) return frame.contentWindow.location.assign(link.href);
  const known = new Headers(headers);
  const [, coded, plain] = known
    .get("Content-Disposition")
    .match(/filename\*=UTF-8''(.+)|filename="?([^";]+)"?$/);
  const href = URL.createObjectURL(new Blob([body], { type: known.get("Content-Type") }));
  Object.assign(document.createElement("a"), {
    href,
    download: plain ?? decodeURIComponent(coded),
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Resolves once the first page is there. */
export async function showApp({ ask, atHome }) {
  const last = await named("place");
  return new Promise((resolve) => {
    const attend = () => {
      const {
        contentDocument: page,
        contentWindow: {
          location: { href },
        },
      } = frame;
      if (!href.startsWith(HOME)) return;
      remember();
      page.addEventListener("screenshown", () => setTimeout(remember), { capture: true });
      page.addEventListener("click", (event) => {
        const link = event.target.closest("a[download]");
        if (!link) return;
        event.preventDefault();
        download(link, ask);
      });
      if (href === HOME) atHome();
      resolve();
    };
    frame.addEventListener("load", attend);
    frame.contentWindow.location.replace(last ?? HOME);
  });
}
