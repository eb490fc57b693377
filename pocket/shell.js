// The top page. It owns the worker that runs Flask, and shows the app in a frame.

import { cover, uncover } from "./cover.js";
import { showApp } from "./frame.js";
import * as releases from "./releases.js";

const SCOPE = new URL("./", location.href);

/** @type {Worker | null} */
let worker = null;
/** @type {() => void} */
let markStarted;
/** @type {Promise<void>} */
const workerStarted = new Promise((resolve) => (markStarted = resolve));

/** @type {AskWorker} */
const ask = async (message) => {
  await workerStarted;
  const { port1, port2 } = new MessageChannel();
  if (!worker) throw new Error("Companion has stopped.");
  worker.postMessage(message, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
};

/** @type {CoverButton} */
const tryAgain = ["Try again", () => location.reload()];

/** @param {string} text */
function stop(text, button = tryAgain) {
  worker?.terminate();
  worker = null;
  cover(text, { button });
}

/**
 * Resolves once this tab has the lock that lets only one tab run the app.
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
    const onLockLost = () =>
      stop("Companion has been opened in another tab.", ["Use it here", tryAgain[1]]);
    const takeOver = () => {
      waiting.abort();
      request({ steal: true }).catch(onLockLost);
    };
    const timer = setTimeout(cover, 700, "Companion is open in another tab.", {
      button: ["Use it here", takeOver],
    });
    request({ signal: waiting.signal }).catch(() => waiting.signal.aborted || onLockLost());
  });
}

/** @returns {Promise<void>} */
function startWorker() {
  const newWorker = (worker = new Worker("worker.js", { type: "module" }));
  return new Promise((resolve, reject) => {
    newWorker.onerror = ({ message }) =>
      reject(new Error(message || "Its files could not be run."));
    newWorker.onmessage = ({ data: { failure } }) => {
      if (!failure) return resolve(markStarted());
      stop(`Companion has stopped. ${failure}`);
      reject(new Error(failure));
    };
  });
}

/** Switches to a downloaded release, unless a game is under way. Returns whether it switched. */
async function updateIfDue() {
  if (!(await releases.isWaiting()) || !(await ask({ betweenGames: true }))) return false;
  cover("Updating…");
  await releases.switchToNext();
  location.reload();
  return true;
}

async function install() {
  /** @type {(done: number, total: number) => void} */
  const showProgress = (done, total) => {
    const [got, all] = [done, total].map((bytes) => (bytes / 1e6).toFixed(1));
    cover(`Downloading, just this once: ${got} of ${all} MB`, { progress: done / total });
  };
  await releases.fetchLatest(showProgress);
  await releases.switchToNext();
}

async function start() {
  await takeLock();
  cover("Starting…");
  const isInstalled = await releases.isInstalled();
  if (!isInstalled) await install();
  // On a first visit or a hard reload, the service worker did not serve this page, so reload it.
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
  await releases.confirmStarted().catch(() => {});
  if (await updateIfDue()) return;
  await showApp({ ask, onHomePage: updateIfDue });
  uncover();
  navigator.storage?.persist?.();
  releases.keepFetching(() => worker);
}

if (!window.isUnsupported) {
  // The service worker asks every tab. A tab that is not running the app answers null.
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
