// Tells a scorer when another phone has corrected a hand, since later news may soon hide that.

import { app, messages, outbox, screen, screenElement } from "../screen/context.js";

let newestShown = screen().version;

app.addEventListener("screenshown", () => {
  const { correctedAt, corrected } = screenElement().dataset;
  const isNew = Number(correctedAt) > newestShown;
  newestShown = Math.max(newestShown, screen().version);
  // The outbox learns of this phone's own correction just after its screen is shown.
  queueMicrotask(() => {
    if (!isNew || outbox.isOwn(Number(correctedAt)) || outbox.all()[0]?.unanswered) return;
    messages.set([...messages.get(), `Another phone changed the scores. ${corrected}.`]);
    outbox.notify();
  });
});
