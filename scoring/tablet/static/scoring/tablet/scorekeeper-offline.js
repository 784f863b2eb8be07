// Downloads the scorekeeper once, with its progress, and keeps it. It takes a newer version between matches.
//
// On HTTPS the files go in a cache for each version, which a service worker answers from. Plain http has only the
// browser's own cache.

import { openDialogs } from "./dialogs.js";
import { startEngine } from "./engine.js";
import { announce, on } from "./events.js";
import { settings, values } from "./page.js";
import { sheetOf, tapsOf } from "./sheets.js";
import { canStore, read, write } from "./storage.js";
import { watch } from "./sync.js";

/** @typedef {{address: string, size: number, is_packed?: boolean}} Download */
/** @typedef {{version: string, files: Download[], pages: string[], allows_friendlies: boolean}} Release */

const RETRY_MS = 10000;
const BETWEEN_CHECKS_MS = 60000;
const CONTROL_MS = 5000;
/** @type {Record<string, string>} A host may not know these. */
const TYPES = { mjs: "text/javascript", wasm: "application/wasm" };

const { version } = settings.scorekeeper;
const family = `scorekeeper ${new URL("./", location.href).href} `;
const canInstall = "serviceWorker" in navigator && "caches" in window;

/** `percent` is null unless the first download is running. @type {{percent: number | null, hasFailed: boolean}} */
export const download = { percent: null, hasFailed: false };

let lastCheck = -Infinity;
let isChecking = false;
let newer = "";

/** Asks the host itself, past the service worker. @type {(address: string, cache: RequestCache) => Promise<Response>} */
async function fetchFresh(address, cache) {
  const reply = await fetch(address, { cache, headers: { "X-Fresh": "1" } });
  if (!reply.ok) throw new Error(`${address}: ${reply.status}`);
  return reply;
}

/** @returns {Promise<Release>} */
async function fetchRelease() {
  const release = await (await fetchFresh("version.json", "no-store")).json();
  write("allows-friendlies", release.allows_friendlies);
  announce("changed");
  return release;
}

/** @type {(file: Download, count: (bytes: number) => void) => Promise<Response>} */
async function fetchCounting({ address, size, is_packed }, count) {
  const unpacks = is_packed && canInstall && "DecompressionStream" in window;
  const reply = await fetchFresh(unpacks ? `${address}.packed` : address, "default");
  const body = /** @type {ReadableStream} */ (reply.body);
  // above the floor: it was checked
  const reader = (unpacks ? body.pipeThrough(new DecompressionStream("gzip")) : body).getReader();
  const pieces = [];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    pieces.push(piece.value);
    count(piece.value.length);
  }
  const [whole, headers] = [new Blob(pieces), new Headers(reply.headers)];
  const type = TYPES[String(address.split(".").pop())];
  // A wifi's portal answers every address with its own page. A host may minify scripts, so only the large files tell.
  if (/\.(wasm|zip)$/.test(address) && whole.size !== size) throw new Error(`${address} is not whole`);
  if (type) headers.set("Content-Type", type);
  for (const name of ["Content-Encoding", "Content-Length"]) headers.delete(name);
  return new Response(whole, { headers });
}

/** Its pages go in last, and all together, so a version that has a page is whole.
 * @type {(release: Release, showPercent: (percent: number) => void) => Promise<void>} */
async function keep(release, showPercent) {
  const cache = canInstall ? await caches.open(family + release.version).catch(() => null) : null;
  const total = release.files.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const count = (/** @type {number} */ bytes) => showPercent(Math.min(99, Math.floor((100 * (done += bytes)) / total)));
  await Promise.all(release.files.map(async (file) => {
    const kept = cache && (await caches.match(file.address, { ignoreVary: true }));
    if (kept) count(file.size);
    const reply = kept || (await fetchCounting(file, count));
    if (cache) await cache.put(file.address, reply);
  }));
  const pages = await Promise.all(release.pages.map(async (address) => {
    const reply = await fetchFresh(address, "reload");
    const isAPage = /(\/|\.html)$/.test(address);
    if (isAPage && !(await reply.clone().text()).includes(release.version)) throw new Error(`${address} is of another version`);
    return new Response(await reply.blob(), { headers: reply.headers }); // one that was redirected could not open a page
  }));
  if (cache) await Promise.all(pages.map((reply, place) => cache.put(release.pages[place], reply)));
}

/** Resolves to whether a service worker answers this page's requests. */
async function takeControl() {
  const workers = navigator.serviceWorker;
  const controlled = new Promise((resolve) => {
    workers.addEventListener("controllerchange", resolve);
    setTimeout(resolve, CONTROL_MS);
  });
  const registration = await workers.register("scorekeeper-service-worker.js").catch(() => null);
  const isOurs = () => Boolean(workers.controller && workers.controller.scriptURL.includes("scorekeeper-service-worker"));
  if (registration && registration.active && !isOurs()) registration.active.postMessage("claim");
  if (registration && !isOurs()) await controlled;
  return isOurs();
}

async function isKept() {
  if (!canInstall) return read("kept") === version;
  const options = { cacheName: family + version, ignoreVary: true };
  return Boolean(await caches.match("./", options).catch(() => null));
}

/** @param {number | null} percent */
function showDownload(percent) {
  if (percent === download.percent) return;
  download.percent = percent;
  announce("changed");
}

/** A reload then loses nothing: no match has play on show, and nobody is typing. */
function isBetweenMatches() {
  const { copy } = sheetOf(watch.key);
  const hasPlay = copy && copy.rows.length + tapsOf(watch.key).length > 0;
  return !hasPlay && !openDialogs().length && canStore() && !document.querySelector("#friends input:focus");
}

async function switchToNewer() {
  if (!newer || !isBetweenMatches()) return;
  const wanted = family + newer;
  newer = "";
  write("kept", wanted.slice(family.length));
  const others = canInstall ? (await caches.keys()).filter((name) => name.startsWith(family) && name !== wanted) : [];
  await Promise.all(others.map((name) => caches.delete(name)));
  location.reload();
}

async function checkForNewer() {
  if (isChecking || newer || performance.now() - lastCheck < BETWEEN_CHECKS_MS) return;
  [isChecking, lastCheck] = [true, performance.now()];
  try {
    const release = await fetchRelease();
    if (release.version !== version) {
      await keep(release, () => {});
      newer = release.version;
    }
  } catch {
    // There is no signal, and this version goes on working.
  }
  isChecking = false;
  switchToNewer();
}

/** The engine starts only once all is kept, so that a scorekeeper that is ready will also open with no signal. */
export async function install(failures = 0) {
  const controlled = canInstall && takeControl();
  if (!(await isKept())) {
    try {
      showDownload(0);
      const release = await fetchRelease();
      await keep(release, showDownload);
      write("kept", release.version);
      lastCheck = performance.now();
      newer = release.version === version ? "" : release.version;
      download.hasFailed = false;
    } catch (error) {
      console.warn(error);
      download.hasFailed = true;
      setTimeout(() => install(failures + 1), RETRY_MS * Math.min(2 ** failures, 30));
    }
    await controlled;
    showDownload(null);
  }
  if (!download.hasFailed || !failures) startEngine(); // with no room to keep the files, it may still score
  values.is_plain_http = !canInstall;
  values.can_reload = canInstall && Boolean(navigator.serviceWorker.controller) && (await isKept());
  announce("changed");
  if (download.hasFailed) return;
  setInterval(startEngine, RETRY_MS);
  on("shown", switchToNewer);
  on("shown", checkForNewer);
  switchToNewer();
  checkForNewer();
}
