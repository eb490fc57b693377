// Runs Flask, one request at a time. An answer leaves only once what it changed is stored.

import { loadPyodide } from "./pyodide/pyodide.mjs";
import { Shelf } from "./shelf.js";

const ROOT = new URL("app", location.href).pathname;
const FULL = "This phone's storage is full. Free some space, or save a copy from the home page.";
const REFUSED =
  "This browser refuses to store anything. Allow it to keep data for this site, and leave any private window.";

let [pyodide, pocket, shelf] = [];

/** The pack is the length of an index, the index, and then the files that it lists. */
function unpack(pack) {
  let at = 4 + new DataView(pack).getUint32(0);
  for (const [folder, files] of JSON.parse(
    new TextDecoder().decode(new Uint8Array(pack, 4, at - 4)),
  )) {
    pyodide.FS.mkdirTree(folder);
    for (const [name, size] of files) {
      pyodide.FS.writeFile(`${folder}/${name}`, new Uint8Array(pack, at, size), { canOwn: true });
      at += size;
    }
  }
}

function toJs(value) {
  const plain = value?.toJs?.({ create_pyproxies: false }) ?? value;
  value?.destroy?.();
  return plain;
}

const whyNotStored = (error) =>
  error?.name === "QuotaExceededError" ? FULL : error?.isOutdated ? error.message : REFUSED;

async function start() {
  const stored = Shelf.open(ROOT).catch(() => Promise.reject(new Error(REFUSED)));
  const pack = fetch("app.pack").then((reply) => reply.arrayBuffer());
  [pyodide, shelf] = await Promise.all([loadPyodide(), stored]);
  unpack(await pack);
  // Nothing that starting up makes is rubbish, so collecting waits until the app is built.
  pyodide.runPython("import gc, sys; gc.disable(); sys.path.insert(0, '/app')");
  pocket = pyodide
    .pyimport("companion.pocket")
    .Pocket(shelf.image, shelf.secret, shelf.cookie, ROOT);
  const migrated = toJs(pocket.unsaved());
  if (migrated)
    await shelf
      .save(migrated, pocket.cookie)
      .catch((error) => Promise.reject(new Error(whyNotStored(error))));
}

async function answer({ betweenGames, method, url, headers, body }) {
  if (betweenGames) return pocket.is_between_games();
  let reply = toJs(pocket.answer(method, url, JSON.stringify(headers), new Uint8Array(body)));
  const image = toJs(pocket.unsaved());
  try {
    if (image || pocket.cookie !== shelf.cookie)
      await shelf.save(image ?? shelf.image, pocket.cookie);
  } catch (error) {
    if (image)
      reply = toJs(pocket.refuse(shelf.image, whyNotStored(error), url, JSON.stringify(headers)));
  }
  return { status: reply[0], headers: reply[1], body: reply[2] };
}

// A Python error's last line is its message.
function fail({ message }) {
  console.error(message);
  postMessage({
    failure: message
      .trim()
      .split("\n")
      .at(-1)
      .replace(/^[\w.]+Error: /, ""),
  });
}

let queue = start().then(() => postMessage({}), fail);

onmessage = ({ data, ports: [port] }) => {
  queue = queue.then(() => answer(data)).then((reply) => port.postMessage(reply), fail);
};
