// The unsent taps of every table and group on this phone. Only a table's own page sends its taps.

import { storedValue } from "./stored.js";

/**
 * @param {() => KeyValueStore} store
 * @returns {{ url: string, taps: Tap[] }[]}
 */
export function allOutboxes(store) {
  try {
    return Array.from({ length: store().length }, (_, index) => store().key(index) ?? "")
      .filter((key) => key.startsWith("outbox:"))
      .map((key) => ({
        url: key.slice("outbox:".length),
        taps: storedValue(store, key, []).get(),
      }));
  } catch {
    return [];
  }
}

/**
 * Moves here the taps that were made at this table under a link that has since been replaced.
 * @type {(store: () => KeyValueStore, tableUrl: string, tableId: string) => void}
 */
export function adoptTaps(store, tableUrl, tableId) {
  for (const { url, taps } of allOutboxes(store)) {
    if (!tableId || url === tableUrl || !taps.some(({ table }) => table === tableId)) continue;
    const moved = taps.map((tap) => ({ ...tap, url: tap.url.replace(url, tableUrl) }));
    /** @type {(name: string, earlier?: object[]) => void} */
    const move = (name, earlier) => {
      /** @type {StoredValue<object[]>[]} */
      const [from, to] = [url, tableUrl].map((at) => storedValue(store, `${name}:${at}`, []));
      to.set([...(earlier ?? from.get()), ...to.get()]);
      from.set([]);
    };
    move("own");
    move("outbox", moved);
  }
}
