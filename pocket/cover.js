// What is shown in the place of the app: progress, or a reason and a way on.

const [page, frame, words, bar, control] = ["#cover", "iframe", "#words", "progress", "button"].map(
  (s) => document.querySelector(s),
);

export function cover(text, { progress, button: [label, action] = [] } = {}) {
  [page.hidden, frame.hidden] = [false, true];
  words.textContent = text;
  Object.assign(bar, { hidden: progress === undefined, value: progress ?? 0 });
  Object.assign(control, { hidden: !label, textContent: label, onclick: action });
}

export function uncover() {
  [page.hidden, frame.hidden] = [true, false];
}
