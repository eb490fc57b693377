// The tables and groups that this phone has left with taps unsent, which go only from their own page.

import { kept, keysKept } from "./kept.js";
import { app } from "./shown.js";

const otherOutboxes = () =>
  keysKept("localStorage")
    .filter((key) => key.startsWith("outbox:") && key !== `outbox:${app.dataset.table}`)
    .map((key) => ({
      url: key.slice("outbox:".length),
      taps: kept("localStorage", key, []).get(),
    }));

const ignored = kept("localStorage", "reminded", []);
// Those made later are another tab's, which is sending them.
const leftOnArrival = otherOutboxes().map(({ taps }) => taps.at(-1)?.id);

/** The address and the taps of one such place that its owner has yet to be reminded of. */
export function leftBehind() {
  const isDue = (id) => leftOnArrival.includes(id) && !ignored.get().includes(id);
  return leftOnArrival.length
    ? otherOutboxes().find(({ taps }) => isDue(taps.at(-1)?.id))
    : undefined;
}

export const ignoreReminder = () => ignored.set([...ignored.get(), leftBehind()?.taps.at(-1).id]);
