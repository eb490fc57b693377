// The tables and groups that this phone has left with taps unsent, which go only from their own
// page.

import { storage, table } from "../screen/context.js";
import { kept } from "../outbox/stored.js";

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** @type {() => { url: string, taps: Tap[] }[]} */
const otherOutboxes = () =>
  storedKeys()
    .filter((key) => key.startsWith("outbox:") && key !== `outbox:${table}`)
    .map((key) => ({ url: key.slice("outbox:".length), taps: kept(storage.local, key, []).get() }));

/** @type {Kept<(string | undefined)[]>} */
const ignored = kept(storage.local, "reminded", []);
// Those made later are another tab's, which is sending them.
const leftOnArrival = otherOutboxes().map(({ taps }) => taps.at(-1)?.id);

/** The address and the taps of one such place that its owner has yet to be reminded of. */
export function leftBehind() {
  /** @param {string | undefined} id */
  const isDue = (id) => leftOnArrival.includes(id) && !ignored.get().includes(id);
  return leftOnArrival.length
    ? otherOutboxes().find(({ taps }) => isDue(taps.at(-1)?.id))
    : undefined;
}

export const ignoreReminder = () => ignored.set([...ignored.get(), leftBehind()?.taps.at(-1)?.id]);
