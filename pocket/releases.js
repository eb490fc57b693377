// Downloads releases, and switches between them. Each release has its own cache. Notes (see
// `NoteName`) say which release is which, and the service worker serves the "current" release.

const SCOPE = new URL("./", location.href).href;
const CHECK_EVERY_MS = 3600_000;
// A worker takes its content security policy from its own script's headers, not from the page.
const WORKER_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";

/** @param {string | undefined} id */
const cacheNameOf = (id) => `${SCOPE} ${id}`;
/**
 * Reads a note. Notes are in the Cache API because, unlike localStorage, it writes to disk at once.
 * @param {NoteName} note
 */
export const readNote = async (note) =>
  (await caches.match(SCOPE + note, { cacheName: SCOPE }))?.text();
/**
 * @param {NoteName} note
 * @param {string | undefined} id
 */
export const writeNote = async (note, id) =>
  (await caches.open(SCOPE)).put(SCOPE + note, new Response(id));
/** @param {ArrayBuffer} bytes */
const hex = (bytes) =>
  [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const isInstalled = async () =>
  Boolean(await readNote("current")) && caches.has(cacheNameOf(await readNote("current")));

/** Whether a new release has been downloaded and is waiting to be used. */
export const isWaiting = async () =>
  ![undefined, await readNote("current"), await readNote("broken")].includes(
    await readNote("next"),
  );

/** Makes the downloaded release current, and keeps the old release as the fallback. */
export async function switchToNext() {
  await writeNote("fallback", (await readNote("current")) ?? "");
  await writeNote("current", await readNote("next"));
}

/** Drops the fallback. A release that has started may have migrated the data. */
export const confirmStarted = () => writeNote("fallback", "");

/**
 * Replaces a release that does not start with the fallback, or else with a newer release. Returns
 * whether there was a replacement.
 */
export async function recover() {
  const [current, fallback] = [await readNote("current"), await readNote("fallback")];
  if (fallback && (await caches.has(cacheNameOf(fallback)))) {
    await Promise.all([
      writeNote("broken", current),
      writeNote("current", fallback),
      writeNote("fallback", ""),
    ]);
    return true;
  }
  await fetchLatest().catch(() => {});
  return (await isWaiting()) && switchToNext().then(() => true);
}

/**
 * Downloads one file of a release, and checks its digest.
 * @param {ReleaseFile} file
 * @param {(bytes: number) => void} addBytes
 */
async function download({ sha256, type }, addBytes) {
  const response = await fetch(`files/${sha256}.bin`);
  if (!response.ok || !response.body) {
    throw new Error(`A file is missing where it is published (${response.status}).`);
  }
  const counted = new TransformStream({
    transform: (chunk, out) => (addBytes(chunk.length), out.enqueue(chunk)),
  });
  const body = await new Response(
    response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  if (hex(await crypto.subtle.digest("SHA-256", body)) !== sha256) {
    throw new Error("A file came damaged.");
  }
  /** @type {Record<string, string>} */
  const policy = type === "text/html" ? {} : { "Content-Security-Policy": WORKER_POLICY };
  return new Response(body, {
    headers: { "Content-Type": type, "Cache-Control": "no-cache", ETag: sha256, ...policy },
  });
}

/**
 * Downloads the published release, and notes it as "next" once it is complete. Files from an
 * earlier attempt or from the current release are reused.
 * @param {(done: number, total: number) => void} onProgress Called as bytes arrive.
 */
export async function fetchLatest(onProgress = () => {}) {
  /** @type {(error: unknown) => never} */
  const cutOff = (error) => {
    throw error instanceof TypeError
      ? new Error("The download was cut off. Check the connection.")
      : error;
  };
  /** @type {Release} */
  const { id, files } = await fetch("release.json", { cache: "no-store" })
    .then((reply) => reply.json())
    .catch(cutOff);
  const current = await readNote("current");
  const cache = await caches.open(cacheNameOf(id));
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  /** @param {number} bytes */
  const addBytes = (bytes) => onProgress((done += bytes), total);
  await Promise.all(
    files.map(async (file) => {
      const url = SCOPE + file.path;
      if (await cache.match(url)) return addBytes(file.size);
      const old = await caches.match(url, { cacheName: cacheNameOf(current) });
      await cache.put(
        url,
        old?.headers.get("ETag") === file.sha256
          ? old
          : await download(file, addBytes).catch(cutOff),
      );
    }),
  );
  await writeNote("next", id);
  const wanted = [id, await readNote("current"), await readNote("fallback")].map(cacheNameOf);
  for (const other of await caches.keys()) {
    if (other.startsWith(cacheNameOf("")) && !wanted.includes(other)) await caches.delete(other);
  }
}

/**
 * Checks for a new release every hour while the app runs. Failures are ignored.
 * @param {() => unknown} isRunning
 */
export async function keepFetching(isRunning) {
  if (!isRunning()) return;
  await fetchLatest().catch(() => {});
  setTimeout(keepFetching, CHECK_EVERY_MS, isRunning);
}
