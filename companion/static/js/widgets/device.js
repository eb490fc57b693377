// Keeps the phone awake, and runs the Copy and Print buttons. Plain http lacks some of the APIs.

import { closest, find } from "../screen/elements.js";

function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

/** @param {HTMLElement} button */
async function copy(button) {
  const field = find(document, `#${button.dataset.copy}`, HTMLTextAreaElement);
  let copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  if (!copied) {
    field.focus();
    field.setSelectionRange(0, field.value.length);
    copied = document.execCommand("copy");
  }
  const words = copied ? "Copied" : "Selected: now copy it";
  button.textContent = find(document, "#announcer", HTMLElement).textContent = words;
}

stayAwake();
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("click", ({ target }) => {
  const button = closest(target, "[data-copy]", HTMLElement);
  if (button) copy(button);
  if (closest(target, "[data-print]", HTMLElement)) window.print();
});
