// Starts the scripts of a table's page. Without them every form still works, by reloading.

import "./aim.js"; // It must see a click before the others do.
import "./ahead.js";
import "./device.js";
import "./dialogs.js";
import { restoreDraft } from "./drafts.js";
import { drawKeypads } from "./keypad.js";
import { watch } from "./live.js";
import { begin } from "./moment.js";
import { csrfHeader } from "./network.js";
import { changed } from "./outbox.js";
import "./seating.js";
import { app } from "./shown.js";

app.addEventListener("htmx:configRequest", ({ detail: { headers, formData } }) => {
  Object.assign(headers, csrfHeader);
  if (formData.has("version")) formData.set("version", begin().seen); // As for a tap in the outbox.
});

htmx.process(app);
restoreDraft();
drawKeypads();
changed();
watch(true);
