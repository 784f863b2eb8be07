// On HTTPS: keeps the tablet's files, and answers a judge's page with the shell when the server does not.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = "tanteo-";
const SHELL = "/tablet/";
const PATIENCE_MS = 4000;
const SCOREBOARD = /^\/(sheet\/[^/]+|tablet)\/$/;
const WAY_IN = /^\/(judge\/[^/]+|j\/[^/]+|friendly)\/$/;
const KEPT_FILE = /^\/(tablet\/files|static\/scoring\/runtime)\//;

/** An earlier edition is let go only once this one is whole. @param {{edition: string, files: string[]}} wanted */
async function keep({ edition, files }) {
  const cache = await caches.open(PREFIX + edition);
  for (const file of files) if (!(await cache.match(file, { ignoreVary: true }))) await cache.add(file);
  if (!(await cache.match(SHELL, { ignoreVary: true }))) await cache.add(new Request(SHELL, { cache: "reload" }));
  const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + edition);
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

/** @type {(request: Request, isPatient: boolean) => Promise<Response>} */
async function pageOrShell(request, isPatient) {
  const [page, shell] = [fetch(request), await caches.match(SHELL, { ignoreVary: true })];
  if (!shell) return page;
  const answered = page.then((reply) => (reply.status === 502 || reply.status === 504 ? shell : reply), () => shell);
  if (isPatient) return answered;
  return Promise.race([answered, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, shell))]);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  const kept = keep(event.data).then(() => true, () => false);
  event.waitUntil(kept.then((isKept) => event.ports[0].postMessage(isKept)));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (KEPT_FILE.test(pathname)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept || fetch(request)));
  } else if (request.mode === "navigate" && (SCOREBOARD.test(pathname) || WAY_IN.test(pathname))) {
    event.respondWith(pageOrShell(request, WAY_IN.test(pathname))); // a link must be heard, however slowly
  }
});
