// Finds unsent taps at other tables and groups, to remind the user of them.

import { allOutboxes } from "../outbox/other-outboxes.js";
import { storedValue } from "../outbox/stored.js";
import { storage, tableUrl } from "../screen/context.js";

const otherOutboxes = () => allOutboxes(storage.local).filter(({ url }) => url !== tableUrl);

/** @type {StoredValue<(string | undefined)[]>} */
const ignored = storedValue(storage.local, "reminded", []);
// Taps made after this page loaded belong to another tab, which is sending them.
const lastIdsAtLoad = otherOutboxes().map(({ taps }) => taps.at(-1)?.id);

/** Another page's URL and unsent taps, unless the user chose to ignore them. */
export function outboxToRemindOf() {
  /** @param {string | undefined} id */
  const isDue = (id) => lastIdsAtLoad.includes(id) && !ignored.get().includes(id);
  return otherOutboxes().find(({ taps }) => isDue(taps.at(-1)?.id));
}

export const ignoreReminder = () =>
  ignored.set([...ignored.get(), outboxToRemindOf()?.taps.at(-1)?.id]);
