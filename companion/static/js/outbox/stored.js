// A JSON value in web storage, or in memory if the browser refuses to store it.

/**
 * @template {object} Value
 * @param {() => KeyValueStore} store
 * @param {string} key
 * @param {Value} empty
 * @returns {StoredValue<Value>}
 */
export function storedValue(store, key, empty) {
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
