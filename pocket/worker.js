// Runs Flask, one request at a time. A response is sent only once its changes are stored.

import { loadPyodide } from "./pyodide/pyodide.mjs";
import { OutdatedError, DatabaseStore } from "./database-store.js";

const ROOT = new URL("app", location.href).pathname;
const FULL = "This phone's storage is full. Free some space, or back up from the home page.";
const REFUSED =
  "This browser refuses to store anything. Allow it to keep data for this site, and leave any private window.";

/** @type {Pocket} */
let pocket;
/** @type {DatabaseStore} */
let store;

/**
 * Unpacks app.pack into Pyodide's file system. The pack has the length of an index, the index, and
 * then the files that the index lists.
 * @param {Pyodide} pyodide
 * @param {ArrayBuffer} pack
 */
function unpack(pyodide, pack) {
  let at = 4 + new DataView(pack).getUint32(0);
  /** @type {[folder: string, files: [name: string, size: number][]][]} */
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(pack, 4, at - 4)));
  for (const [folder, files] of index) {
    pyodide.FS.mkdirTree(folder);
    for (const [name, size] of files) {
      pyodide.FS.writeFile(`${folder}/${name}`, new Uint8Array(pack, at, size), { canOwn: true });
      at += size;
    }
  }
}

/**
 * @template Value
 * @param {PythonProxy<Value>} proxy
 */
function toJs(proxy) {
  const plain = proxy.toJs({ create_pyproxies: false });
  proxy.destroy();
  return plain;
}

/** The whole database, if it has changed since the last call. */
function unsavedImage() {
  const proxy = pocket.unsaved();
  return proxy && toJs(proxy);
}

/** @param {unknown} error */
function whyNotStored(error) {
  if (error instanceof OutdatedError) return error.message;
  return error instanceof Error && error.name === "QuotaExceededError" ? FULL : REFUSED;
}

async function start() {
  const opening = DatabaseStore.open(ROOT).catch(() => Promise.reject(new Error(REFUSED)));
  const pack = fetch("app.pack").then((reply) => reply.arrayBuffer());
  const [pyodide, opened] = await Promise.all([loadPyodide(), opening]);
  store = opened;
  unpack(pyodide, await pack);
  // Starting makes almost no garbage, so the collector is off until the app is built.
  pyodide.runPython("import gc, sys; gc.disable(); sys.path.insert(0, '/app')");
  pocket = pyodide
    .pyimport("companion.pocket")
    .Pocket(store.image, store.secret, store.cookie, ROOT);
  const migrated = unsavedImage();
  if (migrated) {
    await store
      .save(migrated, pocket.cookie)
      .catch((error) => Promise.reject(new Error(whyNotStored(error))));
  }
}

/** @param {AppRequest | BetweenGamesQuestion} message */
async function answer(message) {
  if ("betweenGames" in message) return pocket.is_between_games();
  const { method, url, headers, body } = message;
  let reply = toJs(pocket.answer(method, url, JSON.stringify(headers), new Uint8Array(body)));
  const image = unsavedImage();
  try {
    if (image || pocket.cookie !== store.cookie) {
      await store.save(image ?? store.image, pocket.cookie);
    }
  } catch (error) {
    if (image) {
      reply = toJs(pocket.refuse(store.image, whyNotStored(error), url, JSON.stringify(headers)));
    }
  }
  return { status: reply[0], headers: reply[1], body: reply[2] };
}

/**
 * Reports an error to the top page. The last line of a Python error is its message.
 * @param {Error} error
 */
function fail({ message }) {
  console.error(message);
  const lastLine = message.trim().split("\n").at(-1) ?? "";
  postMessage({ failure: lastLine.replace(/^[\w.]+Error: /, "") });
}

let queue = start().then(() => postMessage({}), fail);

onmessage = ({ data, ports: [port] }) => {
  queue = queue.then(() => answer(data)).then((reply) => port.postMessage(reply), fail);
};
