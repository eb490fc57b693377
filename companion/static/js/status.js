// The strip that says when the phone is out of touch, and what has not been recorded.

import * as outbox from "./outbox.js";

const SLOW_MS = 800;

const [away, unsent, lost] = ["out-of-touch", "unsent", "not-recorded"].map((id) => document.getElementById(id));
let slowTimer = null;
let slow = false;

function say(line, words) {
  line.hidden = !words;
  const text = line.querySelector("span") ?? line;
  if (text.textContent !== (words || "")) text.textContent = words || "";
}

export const outOfTouch = (words) => say(away, words);

export function drawStatus() {
  const taps = outbox.unsent();
  if (!taps.length) {
    clearTimeout(slowTimer);
    [slowTimer, slow] = [null, false];
  } else {
    slowTimer ??= setTimeout(() => drawStatus((slow = true)), SLOW_MS);
  }
  const words = `Unsent: ${taps.map((tap) => tap.says).join("; ")}. ${outbox.obstacle ?? ""}`;
  say(unsent, taps.length && (slow || outbox.obstacle) && words);
  unsent.querySelector("button").hidden = !outbox.obstacle;
  say(lost, outbox.notRecorded().map((missed) => `Not recorded: ${missed}`).join(" "));
}

outbox.changes.addEventListener("change", drawStatus);
unsent.querySelector("button").addEventListener("click", outbox.discardUnsent);
lost.querySelector("button").addEventListener("click", outbox.forgetNotRecorded);
