// Puts a screen from the server on the page. A new version of the same screen is morphed in, so
// that focus, open dialogs and half-filled forms stay as they are.

import { localTimes } from "./local-time.js";
import { isHalfFilled, restoreDraft } from "./drafts.js";
import { closest, find, findAll, isField, setField } from "./elements.js";
import { pathOf } from "../outbox/network.js";
import { app, screen } from "./context.js";

const TYPED = ["checked", "selected", "value"];
/**
 * Why the screen that is being swapped in has come. It is null if a link or a form asked for it.
 * @type {Cause | null}
 */
let cause = null;

/**
 * @param {string} html
 * @param {Cause} why
 */
export function show(html, why = {}) {
  cause = why;
  htmx.swap(
    app,
    html,
    { swapStyle: "morph", swapDelay: 0, settleDelay: 0 },
    { contextElement: app },
  );
  cause = null;
}

/**
 * Gives whether the screen came.
 * @param {string} url
 */
export async function goTo(url) {
  const left = screen();
  app.dispatchEvent(new Event("screenclosing"));
  left.inert = true;
  await htmx.ajax("GET", url, { source: app, target: app, push: url }).catch(() => null);
  left.inert = false;
  return screen() !== left || pathOf(left.dataset.url) === pathOf(url);
}

/**
 * @param {string} name
 * @param {Element} element
 */
function mayUpdate(name, element) {
  // A request that is under way has marked these, and the server cannot know.
  if (name === "inert" || (name === "class" && element.matches(".htmx-request"))) return false;
  if (name === "open") return !element.hasAttribute("open") && !cause?.update;
  const field =
    element instanceof HTMLOptionElement ? closest(element, "select", HTMLSelectElement) : element;
  return !(
    TYPED.includes(name) &&
    isField(field) &&
    field.type !== "hidden" &&
    isHalfFilled(field.form)
  );
}

/** @param {Node} node */
const mayRemove = (node) =>
  !(node instanceof Element && (node.id === "status" || (cause?.update && node.id === "problem")));

/** @param {HTMLElement} next */
function morph(next) {
  // The hidden fields of a form that has been begun say what it is about, so they stay too.
  const about = findAll(app, "[type=hidden]", HTMLInputElement)
    .filter(({ form }) => isHalfFilled(form))
    .map(({ form, name, value }) => ({ form, name, value }));
  Idiomorph.morph(screen(), next, {
    callbacks: { beforeNodeRemoved: mayRemove, beforeAttributeUpdated: mayUpdate },
  });
  for (const { form, name, value } of about) if (form) setField(form, name, value);
}

/** @param {HTMLElement} next */
function replace(next) {
  const stays = pathOf(screen().dataset.url) === pathOf(next.dataset.url);
  app.replaceChildren(next);
  if (!stays) window.scrollTo(0, 0);
  const landmark = find(
    next,
    stays && next.querySelector("[aria-current]") ? "[aria-current]" : "h1",
    HTMLElement,
  );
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
    if (style !== "morph" || !(next instanceof HTMLElement)) return style === "morph";
    const before = { ...screen().dataset };
    const { url, version, news, title = "", mode } = next.dataset;
    localTimes(next);
    const stays = Boolean(url) && pathOf(url) === pathOf(before.url);
    // Another pad of the same screen may bring others' changes with it.
    const byOthers = cause ? Boolean(cause.byOthers) : stays && version !== before.version;
    const looksAlike = stays && (url === before.url || (mode && mode === before.mode));
    /** @type {ScreenChange} */
    const detail = {
      stays: Boolean(cause || byOthers || looksAlike),
      path: pathOf(url),
      byOthers,
      asks: !version,
    };
    app.dispatchEvent(new CustomEvent("screenleaving", { detail }));
    if (url && (url === before.url || (stays && before.mode))) morph(next);
    else replace(next);
    document.title = title;
    if (news && version !== before.version) {
      find(document, "#announcer", HTMLElement).textContent = news;
    }
    // Not `app`, which would forget the request that a later one has to stop.
    htmx.process(screen());
    restoreDraft();
    app.dispatchEvent(new Event("screenshown"));
    if (!cause?.update) app.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
    if (url !== before.url) app.dispatchEvent(new Event("screenchanged"));
    return true;
  },
});
