// The home page, which lists the taps that are still waiting on this phone.

import { allOutboxes } from "../outbox/other-outboxes.js";
import { storedValue } from "../outbox/stored.js";
import { find } from "../screen/elements.js";

const template = find(document, "#not-sent", HTMLTemplateElement);

for (const { url, taps } of allOutboxes(() => localStorage)) {
  const waiting = taps.filter(({ discard }) => !discard);
  if (!waiting.length) continue;
  const item = find(document.importNode(template.content, true), "div", HTMLElement);
  find(item, "a", HTMLAnchorElement).href = url;
  find(item, "b", HTMLElement).append(waiting[0].subject ? `: ${waiting[0].subject}` : "");
  find(item, "small", HTMLElement).textContent = waiting.map(({ says }) => says).join("; ");
  find(item, "button", HTMLElement).addEventListener("click", () => {
    storedValue(() => localStorage, `outbox:${url}`, []).set([]);
    item.remove();
  });
  item.querySelector("details")?.removeAttribute("id");
  template.before(item);
}

// After Back, WebKit shows a cached page whatever its headers said.
window.addEventListener("pageshow", ({ persisted }) => {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (persisted || navigation?.type === "back_forward") window.location.reload();
});
