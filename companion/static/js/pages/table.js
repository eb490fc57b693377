// The page of a table or a group. Without JavaScript, every form still works by reloading.

import "../widgets/click-guard.js"; // First, so that it sees a click before the others do.
import "../widgets/pending.js";
import { app, csrfHeader, outbox, recentScreens, screenElement } from "../screen/context.js";
import "../widgets/device.js";
import "../widgets/dialogs.js";
import { restoreDraft } from "../screen/drafts.js";
import { drawKeypads } from "../widgets/keypad.js";
import { restartPolling } from "../widgets/live.js";
import "../widgets/seating.js";
import "../widgets/way-back.js";
import "../widgets/corrected.js";

app.addEventListener("htmx:configRequest", ({ detail: { headers, formData } }) => {
  Object.assign(headers, csrfHeader);
  // Like a tap, a request carries the version that the user had seen.
  if (formData.has("version")) formData.set("version", String(recentScreens.tapStart().seen));
});

// The big screen has nobody to tap it, so it goes on to the next game by itself.
function followToNextGame() {
  const { goesTo } = screenElement().dataset;
  if (goesTo) location.replace(goesTo);
}
app.addEventListener("screenshown", followToNextGame);
followToNextGame();

htmx.process(app);
restoreDraft();
drawKeypads();
outbox.notify();
restartPolling(true);
