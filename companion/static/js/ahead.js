// Moves the play screen on without the server: to the next card, the next hand, or another pad.

import { handInPlay, handWords } from "./moment.js";
import * as outbox from "./outbox.js";
import { show } from "./screen.js";
import { app, screen } from "./shown.js";
import { isOutOfTouch, isWaiting } from "./status.js";
import { toRedo, toUndo } from "./undoing.js";

let mode = null;
let lastPlayScreen = null;

function markPending(taps) {
  const inHand = taps.slice(taps.findLastIndex((tap) => tap.ends) + 1);
  for (const button of app.querySelectorAll("form button")) {
    const tapped = inHand.some(
      (tap) => tap.form === button.form?.id && (tap.button ?? "") === button.value,
    );
    button.classList.toggle("pending", tapped && button.type === "submit");
  }
  for (const opener of app.querySelectorAll("[data-opens]")) {
    const form = document.getElementById(opener.dataset.opens)?.querySelector("form");
    opener.classList.toggle(
      "pending",
      inHand.some((tap) => tap.form === form?.id),
    );
  }
}

function markUndo() {
  const [undo, redo] = document.getElementById("undo")?.querySelectorAll("button") ?? [];
  for (const [button, tap] of undo
    ? [
        [undo, toUndo()],
        [redo, toRedo()],
      ]
    : []) {
    if (tap) button.setAttribute("aria-label", `${button.dataset.says}: ${tap.says}`);
    else button.removeAttribute("aria-label");
  }
}

/** Shows which card the next tap on a player will mean. Returns false if the run cannot go on. */
function moveRun(taps) {
  const run = app.querySelector(".ahead");
  const steps = taps.filter((tap) => tap.form === run?.dataset.form).length;
  if (!run) return true;
  run.classList.toggle("moved", steps > 0);
  [...run.children].forEach((card, index) => card.classList.toggle("next", index === steps));
  document.getElementById(run.dataset.form).elements.card.value =
    run.dataset.cards.split(" ")[steps] ?? "";
  return steps < run.children.length;
}

function draw() {
  const [taps, { dataset }] = [outbox.unshown(), screen()];
  markPending(taps);
  markUndo();
  if (!dataset.mode) return;
  dataset.mode = mode ?? dataset.mode;
  const isAhead = handInPlay() !== Number(dataset.hand);
  screen().classList.toggle("moved-on", isAhead);
  screen().querySelector(".next-hand").textContent = isAhead ? handWords(handInPlay()) : "";
  // Whose card comes next is for the rules to say, and they are on the server.
  const cannotFollow =
    !moveRun(taps) || taps.some((tap) => tap.stalls || tap.ends || tap.form === "undo");
  const isOld = isAhead || isWaiting() || taps.some((tap) => tap.ends || tap.version);
  screen().classList.toggle("stalled", !app.querySelector(".for-cards") || (cannotFollow && isOld));
  if (mode && !outbox.unsent().length && !isOutOfTouch()) catchUp();
}

function catchUp() {
  const url = `${app.dataset.table}?mode=${mode}`;
  if (url === screen().dataset.url) mode = null;
  else if (!app.matches(".htmx-request"))
    htmx.ajax("GET", url, { source: app, target: app, replace: url }).catch(() => null);
}

function switchTo(wanted) {
  htmx.trigger(app, "htmx:abort"); // A screen that was asked for earlier would take this one's place.
  app.dispatchEvent(
    new CustomEvent("screenleaving", { detail: { stays: false, path: app.dataset.table } }),
  );
  mode = wanted;
  draw();
}

// The result form and the box for typing are always on the page, so they need no server.
app.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest("a[data-mode]");
    if (!link) return;
    mode = null;
    if (link.dataset.mode === "cards" && !isOutOfTouch() && !isWaiting()) return;
    event.preventDefault();
    event.stopPropagation();
    switchTo(link.dataset.mode);
    if (mode === "type") app.querySelector("#type [name=text]").focus();
  },
  { capture: true },
);

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  app.addEventListener(name, ({ target: link }) => {
    if (link.matches("a[data-mode]")) switchTo(link.dataset.mode);
    else if (link.pathname === app.dataset.table && lastPlayScreen && !screen().dataset.mode) {
      show(lastPlayScreen.outerHTML);
      history.replaceState(history.state, "", screen().dataset.url);
    }
  });
}

app.addEventListener("screenleaving", ({ detail: { path } }) => {
  if (!screen().dataset.mode || path === app.dataset.table) return;
  mode = null;
  lastPlayScreen = screen().cloneNode(true);
  lastPlayScreen.inert = false;
  lastPlayScreen.querySelector(".htmx-request")?.classList.remove("htmx-request");
  lastPlayScreen.querySelector("#status")?.remove();
});
app.addEventListener("resultfilled", () => {
  switchTo("result");
  app.querySelector(".dock [form=result]").focus(); // This also puts the phone's keyboard away.
});
app.addEventListener("screenshown", draw);
app.addEventListener("statuschanged", draw);
