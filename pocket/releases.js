// Each release has a cache of its own. It is named as the next only once all of it is there, and
// the service worker serves only the one that is named as current.

const SCOPE = new URL("./", location.href).href;
const LOOK_EVERY_MS = 3600_000;
// The worker's policy comes with its script, since the page's does not reach it.
const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";

/** @param {string | undefined} id */
const cacheOf = (id) => `${SCOPE} ${id}`;
/**
 * Reads a note. These are on disk at once, which localStorage is not.
 * @param {Role} role
 */
export const named = async (role) =>
  (await caches.match(SCOPE + role, { cacheName: SCOPE }))?.text();
/**
 * @param {Role} role
 * @param {string | undefined} id
 */
export const name = async (role, id) =>
  (await caches.open(SCOPE)).put(SCOPE + role, new Response(id));
/** @param {ArrayBuffer} bytes */
const hex = (bytes) =>
  [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const isInstalled = async () =>
  Boolean(await named("current")) && caches.has(cacheOf(await named("current")));

export const isWaiting = async () =>
  ![undefined, await named("current"), await named("broken")].includes(await named("next"));

export async function switchOver() {
  await name("fallback", (await named("current")) ?? "");
  await name("current", await named("next"));
}

/** The current release has started, and may have migrated the data, so there is no going back. */
export const hasStarted = () => name("fallback", "");

/** Leaves a release that does not start for the one before it, or for a newer one. */
export async function recover() {
  const [current, fallback] = [await named("current"), await named("fallback")];
  if (fallback && (await caches.has(cacheOf(fallback)))) {
    await Promise.all([name("broken", current), name("current", fallback), name("fallback", "")]);
    return true;
  }
  await fetchLatest().catch(() => {});
  return (await isWaiting()) && switchOver().then(() => true);
}

/**
 * @param {ReleaseFile} file
 * @param {(bytes: number) => void} count
 */
async function download({ sha256, type }, count) {
  const response = await fetch(`files/${sha256}.bin`);
  if (!response.ok || !response.body) {
    throw new Error(`A file is missing where it is published (${response.status}).`);
  }
  const counted = new TransformStream({
    transform: (chunk, out) => (count(chunk.length), out.enqueue(chunk)),
  });
  const body = await new Response(
    response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  if (hex(await crypto.subtle.digest("SHA-256", body)) !== sha256) {
    throw new Error("A file came damaged.");
  }
  /** @type {Record<string, string>} */
  const policy = type === "text/html" ? {} : { "Content-Security-Policy": POLICY };
  return new Response(body, {
    headers: { "Content-Type": type, "Cache-Control": "no-cache", ETag: sha256, ...policy },
  });
}

/**
 * Gets what is lacking of the published release. What an earlier try or release has is kept.
 * @param {(done: number, total: number) => void} show Is told how many bytes have come.
 */
export async function fetchLatest(show = () => {}) {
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
  const current = await named("current");
  const cache = await caches.open(cacheOf(id));
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  /** @param {number} bytes */
  const count = (bytes) => show((done += bytes), total);
  await Promise.all(
    files.map(async (file) => {
      const url = SCOPE + file.path;
      if (await cache.match(url)) return count(file.size);
      const old = await caches.match(url, { cacheName: cacheOf(current) });
      await cache.put(
        url,
        old?.headers.get("ETag") === file.sha256 ? old : await download(file, count).catch(cutOff),
      );
    }),
  );
  await name("next", id);
  const wanted = [id, await named("current"), await named("fallback")].map(cacheOf);
  for (const other of await caches.keys()) {
    if (other.startsWith(cacheOf("")) && !wanted.includes(other)) await caches.delete(other);
  }
}

/**
 * Looks for a new release now and then, in silence.
 * @param {() => unknown} isRunning
 */
export async function keepFetching(isRunning) {
  if (!isRunning()) return;
  await fetchLatest().catch(() => {});
  setTimeout(keepFetching, LOOK_EVERY_MS, isRunning);
}
