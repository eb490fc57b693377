// Puts a screen from the server on the page. A new version of the same screen is morphed in, which
// keeps focus, open dialogs and drafts.

import { pathOf } from "../outbox/network.js";
import { app, screenElement } from "./context.js";
import { isHalfFilled, restoreDraft } from "./drafts.js";
import { find, findAll, isField, setField } from "./elements.js";
import { localTimes } from "./local-time.js";

const INPUT_ATTRIBUTES = ["checked", "selected", "value"];
/**
 * Why the screen is being swapped, or null if a link or a form asked for it.
 * @type {SwapCause | null}
 */
let cause = null;

/**
 * @param {string} html
 * @param {SwapCause} why
 */
export function show(html, why = {}) {
  cause = why;
  htmx.swap(app, html, { swapStyle: "morph" }, { contextElement: app });
  cause = null;
}

/**
 * Fetches and shows a screen. Returns whether it arrived.
 * @param {string} url
 */
export async function goTo(url) {
  const old = screenElement();
  app.dispatchEvent(new Event("screenclosing"));
  old.inert = true;
  await htmx.ajax("GET", url, { source: app, target: app, push: url }).catch(() => null);
  old.inert = false;
  return screenElement() !== old || pathOf(old.dataset.url) === pathOf(url);
}

/**
 * Whether a morph may change this attribute.
 * @param {string} name
 * @param {Element} element
 */
function mayUpdate(name, element) {
  // A running request set these attributes, and the server does not know of them.
  if (name === "inert" || (name === "class" && element.matches(".htmx-request"))) return false;
  if (name === "open") return !element.hasAttribute("open") && !cause?.fromPoll;
  if (!INPUT_ATTRIBUTES.includes(name)) return true;
  const field = element.closest("select") ?? element;
  return !(isField(field) && field.type !== "hidden" && isHalfFilled(field.form));
}

/** @param {Node} node */
const mayRemove = (node) =>
  !(
    node instanceof Element &&
    (node.id === "status" || (cause?.fromPoll && node.id === "problem"))
  );

/** @param {HTMLElement} next */
function morph(next) {
  // A draft's hidden fields say what it is about, so they must not change.
  const hiddenFields = findAll(app, "[type=hidden]", HTMLInputElement)
    .filter(({ form }) => isHalfFilled(form))
    .map(({ form, name, value }) => ({ form, name, value }));
  Idiomorph.morph(screenElement(), next, {
    callbacks: { beforeNodeRemoved: mayRemove, beforeAttributeUpdated: mayUpdate },
  });
  for (const { form, name, value } of hiddenFields) if (form) setField(form, name, value);
}

/** @param {HTMLElement} next */
function replace(next) {
  const isSameScreen = pathOf(screenElement().dataset.url) === pathOf(next.dataset.url);
  app.replaceChildren(next);
  if (!isSameScreen) window.scrollTo(0, 0);
  const [tab] = findAll(next, "[aria-current]", HTMLElement);
  const landmark = isSameScreen && tab ? tab : find(next, "h1", HTMLElement);
  if (landmark.tagName === "H1") landmark.tabIndex = -1;
  landmark.focus({ preventScroll: true });
}

// If an update removed the link that made the request, its inherited htmx settings are lost.
app.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { elt } = detail.requestConfig;
  if (!elt.isConnected) elt.setAttribute("hx-ext", (detail.swapOverride = "morph"));
});

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    const next = fragment.querySelector("#screen");
    if (style !== "morph" || !(next instanceof HTMLElement)) return style === "morph";
    const before = { ...screenElement().dataset };
    const { url, version, news, title = "", mode } = next.dataset;
    localTimes(next);
    const isSameScreen = Boolean(url) && pathOf(url) === pathOf(before.url);
    // Switching pads can also bring other phones' changes.
    const byOthers = cause ? Boolean(cause.byOthers) : isSameScreen && version !== before.version;
    const looksAlike = isSameScreen && (url === before.url || (mode && mode === before.mode));
    /** @type {ScreenChange} */
    const detail = {
      isSameScreen: Boolean(cause || byOthers || looksAlike),
      path: pathOf(url),
      byOthers,
    };
    app.dispatchEvent(new CustomEvent("screenleaving", { detail }));
    if (url && (url === before.url || (isSameScreen && before.mode))) morph(next);
    else replace(next);
    document.title = title;
    if (news && version !== before.version) {
      find(document, "#announcer", HTMLElement).textContent = news;
    }
    // Processing `app` would make htmx forget its running request.
    htmx.process(screenElement());
    restoreDraft();
    app.dispatchEvent(new Event("screenshown"));
    if (!cause?.fromPoll) app.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
    if (url !== before.url) app.dispatchEvent(new Event("urlchanged"));
    return true;
  },
});
