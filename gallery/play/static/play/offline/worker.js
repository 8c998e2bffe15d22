// The service worker. It keeps the offline page and the files that a board needs, and shows that
// page for any address that cannot be reached. It stores nothing that is a player's own.
//
// Each release has a cache of its own, and a match comes from the oldest. A page of the new release
// deletes the older ones, once it has fetched their puzzles again: see stock.js.

/** @type {any} Its type cannot be checked together with those of a page. */
const worker = self;
/** @type {{release: string, page: string, files: string[]}} Set by templates/play/worker.js. */
const { release, page, files } = worker.APP;
// In a tunnel the network may hang rather than fail, and the app's first page does not wait for it.
const PATIENCE_MILLISECONDS = 5000;
const HASHED = /\.[0-9a-f]{12}\.\w+$/;
// What a proxy answers when the site behind it is down.
const UNREACHABLE = [502, 504];

const stored = (/** @type {RequestInfo} */ request) => caches.match(request, { ignoreVary: true });

async function install() {
  const cache = await caches.open(`foothold-${release}`);
  await cache.addAll([new Request(page, { credentials: "omit" }), ...files]);
  await worker.skipWaiting();
}

/** @param {Request} request */
async function navigate(request) {
  const patience = new Promise((resolve) => request.url === worker.registration.scope && setTimeout(resolve, PATIENCE_MILLISECONDS));
  const fetched = fetch(request);
  const response = await Promise.race([fetched, patience]).catch(() => null);
  return response && !UNREACHABLE.includes(response.status) ? response : ((await stored(page)) ?? fetched);
}

/** A name with a hash never changes its file. @param {Request} request */
async function file(request) {
  const copy = await stored(request);
  return copy && HASHED.test(new URL(request.url).pathname) ? copy : fetch(request).catch(() => copy ?? Response.error());
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (/** @type {{request: Request, respondWith(response: Promise<Response>): void}} */ event) => {
  const { method, mode, destination, url } = event.request;
  // A download goes straight to the network, where it can be resumed.
  if (method === "GET" && mode === "navigate" && new URL(url).pathname.endsWith("/")) event.respondWith(navigate(event.request));
  else if (["script", "style", "image"].includes(destination) || url.includes(".svg")) event.respondWith(file(event.request));
});
