// Puts a screen from the server on the page. A new version of the same screen is morphed in, so
// that focus, open dialogs and half-filled forms stay as they are.

import { localTimes } from "./clock.js";
import { isHalfFilled, restoreDraft } from "./drafts.js";
import { drawKeypads } from "./keypad.js";
import { app, pathOf, screen } from "./shown.js";

const TYPED = ["checked", "selected", "value"];
let cause = {};

/** An `update` is one that this phone did not ask for; it and a reply may hold changes `byOthers`. */
export function show(html, { update = false, byOthers = false } = {}) {
  cause = { update, byOthers, isUnasked: true };
  htmx.swap(
    app,
    html,
    { swapStyle: "morph", swapDelay: 0, settleDelay: 0 },
    { contextElement: app },
  );
  cause = {};
}

/** Gives whether the screen came. */
export async function goTo(url) {
  const left = screen();
  app.dispatchEvent(new Event("screenclosing"));
  left.inert = true;
  await htmx.ajax("GET", url, { source: app, target: app, push: url }).catch(() => null);
  left.inert = false;
  return screen() !== left || pathOf(left.dataset.url) === pathOf(url);
}

function morph(next) {
  // The hidden fields of a form that has been begun say what it is about, so they stay too.
  const about = [...app.querySelectorAll("[type=hidden]")]
    .filter(({ form }) => isHalfFilled(form))
    .map(({ form, name, value }) => [form, name, value]);
  Idiomorph.morph(screen(), next, {
    callbacks: {
      beforeNodeRemoved: ({ id }) => id !== "status" && !(cause.update && id === "problem"),
      beforeAttributeUpdated(name, element) {
        // A request that is under way has marked these, and the server cannot know.
        if (name === "inert" || (name === "class" && element.matches(".htmx-request")))
          return false;
        if (name === "open") return !element.open && !cause.update;
        return !(
          TYPED.includes(name) &&
          isHalfFilled(element.form) &&
          !element.matches("button, [type=hidden]")
        );
      },
    },
  });
  for (const [form, name, value] of about)
    if (form.elements[name]) form.elements[name].value = value;
}

function replace(next) {
  const stays = pathOf(screen().dataset.url) === pathOf(next.dataset.url);
  app.replaceChildren(next);
  if (!stays) window.scrollTo(0, 0);
  const landmark = (stays && next.querySelector("[aria-current]")) || next.querySelector("h1");
  if (landmark.tagName === "H1") landmark.tabIndex = -1;
  landmark.focus({ preventScroll: true });
}

// An update may have removed the link that asked for a screen, and with it what the link inherited.
app.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { elt } = detail.requestConfig;
  if (!elt.isConnected) elt.setAttribute("hx-ext", (detail.swapOverride = "morph"));
});

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    const next = fragment.querySelector("#screen");
    if (style !== "morph" || !next) return style === "morph";
    const before = { ...screen().dataset };
    const { url, version, news, title, mode } = next.dataset;
    localTimes(next);
    const stays = Boolean(url) && pathOf(url) === pathOf(before.url);
    // Another pad of the same screen may bring others' changes with it.
    const byOthers = cause.isUnasked ? cause.byOthers : stays && version !== before.version;
    const looksAlike = stays && (url === before.url || (mode && mode === before.mode));
    const detail = {
      stays: cause.isUnasked || byOthers || looksAlike,
      path: pathOf(url),
      byOthers,
      asks: !version,
    };
    app.dispatchEvent(new CustomEvent("screenleaving", { detail }));
    if (url && (url === before.url || (stays && before.mode))) morph(next);
    else replace(next);
    document.title = title;
    if (news && version !== before.version) document.getElementById("announcer").textContent = news;
    htmx.process(screen()); // Not `app`, which would forget the request that a later one has to stop.
    restoreDraft();
    drawKeypads();
    app.dispatchEvent(new Event("screenshown"));
    if (!cause.update) app.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
    if (url !== before.url) app.dispatchEvent(new Event("screenchanged"));
    return true;
  },
});
