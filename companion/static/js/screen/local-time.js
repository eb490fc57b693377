// Times and dates in the phone's own zone.

const format = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

/** @param {ParentNode} root */
export function localTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
}

/**
 * A new table is dated by the scorer's calendar, which may not be the server's.
 * @param {SubmitEvent} event
 */
function addToday({ target: form }) {
  const now = new Date();
  const field = form instanceof Element && form.querySelector("[data-today]");
  if (field instanceof HTMLInputElement) {
    field.value = `${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()}`;
  }
}

localTimes(document);
document.addEventListener("submit", addToday, { capture: true });
