// The top page. It owns the worker that runs Flask, and shows the app in a frame.

import { cover, uncover } from "./cover.js";
import { showApp } from "./frame.js";
import * as releases from "./releases.js";

const SCOPE = new URL("./", location.href);

/** @type {Worker | null} */
let worker = null;
/** @type {() => void} */
let up;
/** @type {Promise<void>} */
const isUp = new Promise((resolve) => (up = resolve));

/** @type {AskWorker} */
const ask = async (message) => {
  await isUp;
  const { port1, port2 } = new MessageChannel();
  if (!worker) throw new Error("Companion has stopped.");
  worker.postMessage(message, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
};

/** @type {CoverButton} */
const again = ["Try again", () => location.reload()];

/** @param {string} words */
function stop(words, button = again) {
  worker?.terminate();
  worker = null;
  cover(words, { button });
}

/**
 * Resolves once this is the one tab that runs the app.
 * @returns {Promise<void>}
 */
function takeLock() {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    /** @param {LockOptions} options */
    const request = (options) =>
      navigator.locks.request(SCOPE.href, options, () => {
        clearTimeout(timer);
        resolve();
        return new Promise(() => {});
      });
    const lost = () => stop("Companion has been opened in another tab.", ["Use it here", again[1]]);
    const takeOver = () => {
      waiting.abort();
      request({ steal: true }).catch(lost);
    };
    const timer = setTimeout(cover, 700, "Companion is open in another tab.", {
      button: ["Use it here", takeOver],
    });
    request({ signal: waiting.signal }).catch(() => waiting.signal.aborted || lost());
  });
}

/** @returns {Promise<void>} */
function startWorker() {
  const started = (worker = new Worker("worker.js", { type: "module" }));
  return new Promise((resolve, reject) => {
    started.onerror = ({ message }) => reject(new Error(message || "Its files could not be run."));
    started.onmessage = ({ data: { failure } }) => {
      if (!failure) return resolve(up());
      stop(`Companion has stopped. ${failure}`);
      reject(new Error(failure));
    };
  });
}

/** A new release takes over only between games, and only from the start or the home page. */
async function update() {
  if (!(await releases.isWaiting()) || !(await ask({ betweenGames: true }))) return false;
  cover("Updating…");
  await releases.switchOver();
  location.reload();
  return true;
}

async function install() {
  /** @type {(done: number, total: number) => void} */
  const show = (done, total) => {
    const [got, all] = [done, total].map((bytes) => (bytes / 1e6).toFixed(1));
    cover(`Downloading, just this once: ${got} of ${all} MB`, { progress: done / total });
  };
  await releases.fetchLatest(show);
  await releases.switchOver();
}

async function start() {
  await takeLock();
  cover("Starting…");
  const isInstalled = await releases.isInstalled();
  if (!isInstalled) await install();
  // A first visit, or a reload that went round the service worker, is not yet run from the release.
  if (!isInstalled || !navigator.serviceWorker.controller) {
    await navigator.serviceWorker.register("service-worker.js");
    await navigator.serviceWorker.ready;
    return location.reload();
  }
  try {
    await startWorker();
  } catch (error) {
    if (await releases.recover()) return location.reload();
    throw error;
  }
  await releases.hasStarted().catch(() => {});
  if (await update()) return;
  await showApp({ ask, atHome: update });
  uncover();
  navigator.storage?.persist?.();
  releases.keepFetching(() => worker);
}

if (!window.isUnfit) {
  // The service worker asks every tab. One that is not running the app says so.
  navigator.serviceWorker.onmessage = async ({ data, ports: [port] }) =>
    port.postMessage(worker && (await ask(data)));
  start().catch((error) => {
    const isFull = error.name === "QuotaExceededError";
    stop(
      isFull
        ? "This phone has no room for Companion. Free about 40 MB, and try again."
        : `Companion could not start. ${error.message}`,
    );
  });
}
