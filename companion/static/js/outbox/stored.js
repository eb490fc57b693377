// A value that survives a reload where the browser allows it, and lasts in memory where not.

/**
 * @template {object} Value
 * @param {() => KeyValueStore} store
 * @param {string} key
 * @param {Value} empty
 * @returns {Kept<Value>}
 */
export function kept(store, key, empty) {
  /** @type {Value | null} */
  let inMemory = null;
  return {
    get() {
      try {
        return inMemory ?? JSON.parse(store().getItem(key) ?? "null") ?? empty;
      } catch {
        return empty;
      }
    },
    set(value) {
      try {
        if (Object.keys(value).length) store().setItem(key, JSON.stringify(value));
        else store().removeItem(key);
        inMemory = null;
      } catch {
        inMemory = value;
      }
    },
  };
}
