// Times and dates in the phone's own zone.

const format = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

export function localTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
}

localTimes(document);

// A new table is dated by the scorer's calendar, which may not be the server's.
document.addEventListener(
  "submit",
  ({ target: form }) => {
    const now = new Date();
    const field = form.querySelector("[data-today]");
    if (field) field.value = `${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()}`;
  },
  { capture: true },
);
