// Starts the scripts of a table's page. Without them every form still works, by reloading.

import "./device.js";
import "./taps.js";
import { restoreDraft } from "./drafts.js";
import { watch } from "./live.js";
import { csrfHeader } from "./network.js";
import { send } from "./outbox.js";
import { app } from "./screen.js";
import { drawStatus } from "./status.js";

app.addEventListener("htmx:configRequest", ({ detail }) => Object.assign(detail.headers, csrfHeader));

// An error screen may replace the screen, but not a small part of it such as the preview.
app.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== app && detail.xhr.status !== 200) detail.shouldSwap = false;
});

document.documentElement.classList.add("js");
htmx.process(app);
restoreDraft();
drawStatus();
send();
watch(true);
