// A value that survives a reload where the browser allows it, and lasts in memory where not.

export function kept(storageName, key, empty) {
  let inMemory = null;
  return {
    get() {
      try {
        return inMemory ?? JSON.parse(window[storageName].getItem(key)) ?? empty;
      } catch {
        return empty;
      }
    },
    set(value) {
      try {
        if (Object.keys(value).length) window[storageName].setItem(key, JSON.stringify(value));
        else window[storageName].removeItem(key);
        inMemory = null;
      } catch {
        inMemory = value;
      }
    },
  };
}

export function keysKept(storageName) {
  try {
    return Object.keys(window[storageName]);
  } catch {
    return [];
  }
}
