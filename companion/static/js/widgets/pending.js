// Moves the play screen on without the server: to the next card, the next hand, or another pad.

import { app, moment, outbox, screen, table } from "../screen/context.js";
import { closest, find, findAll, formById, setField } from "../screen/elements.js";
import { handWords } from "../outbox/recent-screens.js";
import { show } from "../screen/swap.js";
import { undoing } from "../screen/actions.js";
import { isOutOfTouch, isWaiting } from "./status.js";

/**
 * The pad that the owner has picked, until the server's screen has it too.
 * @type {string | undefined}
 */
let mode;
let lastPlayScreen = "";

/** @param {Tap[]} taps */
function markPending(taps) {
  const inHand = taps.slice(taps.findLastIndex((tap) => tap.ends) + 1);
  for (const button of findAll(app, "form button", HTMLButtonElement)) {
    const tapped = inHand.some(
      (tap) => tap.form === button.form?.id && (tap.button ?? "") === button.value,
    );
    button.classList.toggle("pending", tapped && button.type === "submit");
  }
  for (const opener of findAll(app, "[data-opens]", HTMLElement)) {
    const form = document.getElementById(opener.dataset.opens ?? "")?.querySelector("form");
    opener.classList.toggle(
      "pending",
      inHand.some((tap) => tap.form === form?.id),
    );
  }
}

function markUndo() {
  const taps = [undoing.toUndo(), undoing.toRedo()];
  findAll(app, "#undo button", HTMLElement).forEach((button, index) => {
    const tap = taps[index];
    if (tap) button.setAttribute("aria-label", `${button.dataset.says}: ${tap.says}`);
    else button.removeAttribute("aria-label");
  });
}

/**
 * Shows which card the next tap on a player will mean. Returns false if the run cannot go on.
 * @param {Tap[]} taps
 */
function moveRun(taps) {
  const [run] = findAll(app, ".ahead", HTMLElement);
  const form = formById(run?.dataset.form);
  if (!form) return true;
  const steps = taps.filter((tap) => tap.form === form.id).length;
  run.classList.toggle("moved", steps > 0);
  [...run.children].forEach((card, index) => card.classList.toggle("next", index === steps));
  setField(form, "card", run.dataset.cards?.split(" ")[steps] ?? "");
  return steps < run.children.length;
}

function draw() {
  const [taps, { dataset }] = [outbox.unshown(), screen()];
  markPending(taps);
  markUndo();
  if (!dataset.mode) return;
  dataset.mode = mode ?? dataset.mode;
  const hand = moment.handInPlay();
  const isAhead = hand !== Number(dataset.hand);
  screen().classList.toggle("moved-on", isAhead);
  find(screen(), ".next-hand", HTMLElement).textContent = isAhead ? handWords(hand) : "";
  // Whose card comes next is for the rules to say, and they are on the server.
  const cannotFollow =
    !moveRun(taps) || taps.some((tap) => tap.stalls || tap.ends || tap.form === "undo");
  const isOld = isAhead || isWaiting() || taps.some((tap) => tap.ends || tap.version);
  screen().classList.toggle("stalled", !app.querySelector(".for-cards") || (cannotFollow && isOld));
  if (mode && !outbox.unsent().length && !isOutOfTouch()) catchUp();
}

function catchUp() {
  const url = `${table}?mode=${mode}`;
  if (url === screen().dataset.url) mode = undefined;
  else if (!app.matches(".htmx-request")) {
    htmx.ajax("GET", url, { source: app, target: app, replace: url }).catch(() => null);
  }
}

/** @param {string | undefined} wanted */
function switchTo(wanted) {
  // A screen that was asked for earlier would take this one's place.
  htmx.trigger(app, "htmx:abort");
  app.dispatchEvent(new CustomEvent("screenleaving", { detail: { stays: false, path: table } }));
  mode = wanted;
  draw();
}

/**
 * The result form and the box for typing are always on the page, so they need no server.
 * @param {MouseEvent} event
 */
function onClick(event) {
  const link = closest(event.target, "a[data-mode]", HTMLElement);
  if (!link) return;
  mode = undefined;
  if (link.dataset.mode === "cards" && !isOutOfTouch() && !isWaiting()) return;
  event.preventDefault();
  event.stopPropagation();
  switchTo(link.dataset.mode);
  if (mode === "type") find(app, "#type [name=text]", HTMLElement).focus();
}

app.addEventListener("click", onClick, { capture: true });

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  app.addEventListener(name, ({ target: link }) => {
    if (!(link instanceof HTMLAnchorElement)) return;
    if (link.dataset.mode) switchTo(link.dataset.mode);
    else if (link.pathname === table && lastPlayScreen && !screen().dataset.mode) {
      show(lastPlayScreen);
      history.replaceState(history.state, "", screen().dataset.url);
    }
  });
}

app.addEventListener("screenleaving", ({ detail: { path } }) => {
  if (!screen().dataset.mode || path === table) return;
  mode = undefined;
  const copy = document.importNode(screen(), true);
  copy.inert = false;
  copy.querySelector(".htmx-request")?.classList.remove("htmx-request");
  copy.querySelector("#status")?.remove();
  lastPlayScreen = copy.outerHTML;
});
app.addEventListener("resultfilled", () => {
  switchTo("result");
  // This also puts the phone's keyboard away.
  find(app, ".dock [form=result]", HTMLElement).focus();
});
app.addEventListener("screenshown", draw);
app.addEventListener("statuschanged", draw);
