// Puts a screen from the server on the page. A new version of the same screen is morphed in, so
// that focus, open sheets and half-filled forms stay as they are.

import { localTimes } from "./clock.js";
import { isHalfFilled, restoreDraft } from "./drafts.js";
import { fitNews } from "./news.js";

export const app = document.getElementById("app");
export const screen = () => app.firstElementChild;

const TYPED = ["checked", "selected", "value"];
let isUpdate = false;

/** `update` is true for a change that this phone did not ask for. */
export function show(html, { update = false } = {}) {
  isUpdate = update;
  htmx.swap(app, html, { swapStyle: "morph", swapDelay: 0, settleDelay: 0 }, { contextElement: app });
  isUpdate = false;
}

function morph(next) {
  const draft = app.querySelector("[data-draft]");
  const drafting = draft && isHalfFilled(draft);
  const goesOn = drafting && next.querySelector(`#${draft.id}`);
  // If another phone saved this hand first, the form stays until its owner has seen that.
  const overtaken = drafting && isUpdate && !goesOn;
  const untouched = overtaken ? "panel" : goesOn ? "preview" : null;
  app.querySelector("#panel")?.classList.toggle("stale", Boolean(overtaken));
  Idiomorph.morph(screen(), next, {
    callbacks: {
      beforeNodeMorphed: ({ id }) => id !== untouched,
      beforeNodeRemoved: ({ id }) => !(isUpdate && id === "problem"),
      beforeAttributeUpdated(name, element) {
        if (name === "open") return !element.open && !isUpdate;
        const form = element.form;
        return !(TYPED.includes(name) && form && isHalfFilled(form) && isTypedInto(element));
      },
    },
  });
}

const isTypedInto = (element) => element.matches("input:not([type=hidden]), option, textarea");

function replace(next) {
  const samePath = (a, b) => a?.split("?")[0] === b?.split("?")[0];
  const stays = samePath(screen().dataset.url, next.dataset.url);
  app.replaceChildren(next);
  if (!stays) window.scrollTo(0, 0);
  const landmark = (stays && next.querySelector("[aria-current]")) || next.querySelector("h1");
  if (landmark.tagName === "H1") landmark.tabIndex = -1;
  landmark.focus({ preventScroll: true });
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    const next = fragment.querySelector("#screen");
    if (style !== "morph" || !next) return style === "morph";
    const before = { ...screen().dataset };
    const { url, version, news, title } = next.dataset;
    localTimes(next);
    if (url && url === before.url) morph(next);
    else replace(next);
    document.title = title;
    if (news && version !== before.version) {
      document.getElementById("announcer").textContent = news;
      app.querySelector(".news")?.scrollTo(0, 0);
    }
    htmx.process(app);
    restoreDraft();
    fitNews();
    if (!isUpdate) app.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
    if (url !== before.url) app.dispatchEvent(new Event("screenchanged"));
    return true;
  },
});
