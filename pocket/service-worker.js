// Serves the current release's files, and passes the app's requests to the tab that runs Flask. A
// browser replaces this file whenever it likes, so it must work with every release.

const { scope } = registration;

/** @param {string} url */
async function fromRelease(url) {
  const id = await (await caches.match(`${scope}current`, { cacheName: scope }))?.text();
  return caches.match(url === scope ? `${scope}index.html` : url, { cacheName: `${scope} ${id}` });
}

/** @param {Client} tab */
const isShell = ({ url }) => [scope, `${scope}index.html`].includes(url.split(/[?#]/)[0]);

/**
 * @param {Client} tab
 * @param {AppRequest} message
 * @returns {Promise<AppResponse>}
 */
function askTab(tab, message) {
  const { port1, port2 } = new MessageChannel();
  tab.postMessage(message, [port2]);
  return new Promise(
    (resolve, reject) => (port1.onmessage = ({ data }) => (data ? resolve(data) : reject())),
  );
}

/** @param {Request} request */
async function fromApp(request) {
  const { method, url } = request;
  const message = { method, url, headers: [...request.headers], body: await request.arrayBuffer() };
  const tabs = (await clients.matchAll({ type: "window" })).filter(isShell);
  const reply = await Promise.any(tabs.map((tab) => askTab(tab, message))).catch(() => null);
  if (!reply) {
    return request.destination === "document"
      ? Response.redirect(scope, 303)
      : new Response(null, { status: 503 });
  }
  const { status, headers, body } = reply;
  const location = new Headers(headers).get("Location");
  if (location) return Response.redirect(new URL(location, url), status);
  return new Response(body.byteLength ? body : null, { status, headers });
}

/** @param {Request} request */
async function respond(request) {
  const url = request.url.split(/[?#]/)[0];
  const isApp = url.startsWith(`${scope}app/`) && !url.startsWith(`${scope}app/static/`);
  return isApp ? fromApp(request) : ((await fromRelease(url)) ?? fetch(request));
}

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  const path = event.request.url.slice(scope.length);
  const isPublished = path.startsWith("files/") || path === "release.json";
  if (event.request.url.startsWith(scope) && !isPublished) {
    event.respondWith(respond(event.request));
  }
});
