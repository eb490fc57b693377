// Keeps the database in IndexedDB, in blocks, so that a tap writes only those that it changed.
// Each save is one transaction that is flushed to disk.

const BLOCK = 16_384;
const STORE = "blocks";

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
const done = (request) =>
  new Promise((resolve, reject) =>
    Object.assign(request, {
      onsuccess: () => resolve(request.result),
      onerror: () => reject(request.error),
    }),
  );

/**
 * @param {Uint8Array} image
 * @param {number} number
 */
const blockOf = (image, number) => image.subarray(number * BLOCK, (number + 1) * BLOCK);
/** @param {Uint8Array} block */
const words = (block) => new Uint32Array(block.buffer, block.byteOffset, block.length / 4);

/**
 * @param {Uint8Array} one
 * @param {Uint8Array} other
 */
function isSame(one, other) {
  const [a, b] = [words(one), words(other)];
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at === a.length && a.length === b.length;
}

/** Another tab has saved since this one read the database. */
export class OutdatedError extends Error {}

export class Shelf {
  /**
   * @param {string} name
   * @param {IDBDatabase} database
   * @param {ShelfHead} head
   */
  constructor(name, database, { size, saves, secret, cookie }) {
    this.name = name;
    this.database = database;
    this.saves = saves;
    this.secret = secret;
    this.cookie = cookie;
    /** @type {Uint8Array} */
    this.image = new Uint8Array(size);
  }

  /** @param {string} name */
  static async open(name) {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await done(opening);
    const store = database.transaction(STORE).objectStore(STORE);
    const [head, blocks] = await Promise.all([
      done(store.get("head")),
      done(store.getAll(IDBKeyRange.bound(0, Infinity))),
    ]);
    const empty = { size: 0, saves: 0, secret: crypto.randomUUID(), cookie: "" };
    const shelf = new Shelf(name, database, { ...empty, ...head });
    blocks.forEach((block, number) => shelf.image.set(block, number * BLOCK));
    return shelf;
  }

  /**
   * Stores all of a new image, or none of it.
   * @param {Uint8Array} image
   * @param {string} cookie
   */
  async save(image, cookie) {
    const head = { size: image.length, saves: this.saves + 1, secret: this.secret, cookie };
    const transaction = await this.#begin();
    const store = transaction.objectStore(STORE);
    const ended = new Promise((resolve, reject) =>
      Object.assign(transaction, {
        oncomplete: resolve,
        onabort: () => reject(transaction.error),
      }),
    );
    // A tab that was asleep when another took over must not write over that one's work.
    if (((await done(store.get("head")))?.saves ?? 0) !== this.saves) {
      throw new OutdatedError(
        "The games have changed in another tab, or been cleared. Reload this one.",
      );
    }
    const count = Math.ceil(image.length / BLOCK);
    try {
      for (let number = 0; number < count; number++) {
        const block = blockOf(image, number);
        if (!isSame(block, blockOf(this.image, number))) store.put(block.slice(), number);
      }
      store.delete(IDBKeyRange.bound(count, Infinity));
      store.put(head, "head");
    } catch (error) {
      ended.catch(() => {});
      transaction.abort(); // Or else it would commit the blocks that it had.
      throw error;
    }
    await ended;
    [this.saves, this.cookie, this.image] = [head.saves, cookie, image];
  }

  // Safari closes the connection of a page that has been in the background.
  async #begin() {
    const begin = () => this.database.transaction(STORE, "readwrite", { durability: "strict" });
    try {
      return begin();
    } catch {
      this.database = await done(indexedDB.open(this.name, 1));
      return begin();
    }
  }
}
