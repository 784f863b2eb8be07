// Answers the scorekeeper from what its page has put in the cache (scorekeeper-offline.js), and else from the host.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

/** The oldest cache answers, so a newer version takes effect only once the page has deleted the one before it.
 * @param {Request} request */
async function keptOrFetched(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  for (const cacheName of (await caches.keys()).filter((name) => name.startsWith(`scorekeeper ${scope} `))) {
    const options = { cacheName, ignoreVary: true };
    // Some hosts take the ending off a page's address.
    const kept = (await caches.match(address, options)) || (await caches.match(`${address}.html`, options));
    if (kept) return kept;
  }
  return fetch(request);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(worker.clients.claim())); // from a page that was force-reloaded

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && !request.headers.has("X-Fresh")) event.respondWith(keptOrFetched(request));
});
