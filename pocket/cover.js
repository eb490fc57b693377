// What is shown in the place of the app: progress, or a reason and a way on.

const page = /** @type {HTMLElement} */ (document.querySelector("#cover"));
const words = /** @type {HTMLElement} */ (document.querySelector("#words"));
const [frame] = document.querySelectorAll("iframe");
const [bar] = document.querySelectorAll("progress");
const [control] = document.querySelectorAll("button");

/**
 * @param {string} text
 * @param {{ progress?: number, button?: CoverButton }} options
 */
export function cover(text, { progress, button } = {}) {
  const [label, action] = button ?? [];
  [page.hidden, frame.hidden] = [false, true];
  words.textContent = text;
  Object.assign(bar, { hidden: progress === undefined, value: progress ?? 0 });
  Object.assign(control, { hidden: !label, textContent: label, onclick: action });
}

export function uncover() {
  [page.hidden, frame.hidden] = [true, false];
}
