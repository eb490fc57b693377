// Starts the scripts of a table's page. Without them every form still works, by reloading.

import "./aim.js"; // It must see a click before the others do.
import "./ahead.js";
import { csrfHeader, moment, outbox } from "./browser.js";
import "./device.js";
import "./dialogs.js";
import { restoreDraft } from "./drafts.js";
import { drawKeypads } from "./keypad.js";
import { watch } from "./live.js";
import "./seating.js";
import { app } from "./shown.js";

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
