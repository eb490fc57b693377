// Starts the scripts of a table's page. Without them every form still works, by reloading.

import "../widgets/click-guard.js"; // It must see a click before the others do.
import "../widgets/pending.js";
import { app, csrfHeader, moment, outbox } from "../screen/context.js";
import "../widgets/device.js";
import "../widgets/dialogs.js";
import { restoreDraft } from "../screen/drafts.js";
import { drawKeypads } from "../widgets/keypad.js";
import { watch } from "../widgets/live.js";
import "../widgets/seating.js";

app.addEventListener("htmx:configRequest", ({ detail: { headers, formData } }) => {
  Object.assign(headers, csrfHeader);
  // As for a tap in the outbox, the version is the one that the owner had seen.
  if (formData.has("version")) formData.set("version", String(moment.begin().seen));
});

htmx.process(app);
restoreDraft();
drawKeypads();
outbox.changed();
watch(true);
