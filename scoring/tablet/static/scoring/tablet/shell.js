// Keeps the page able to open with no connection, and loads the new one after an upgrade.
//
// On plain http the browser's own cache opens it, at any address that it has fetched, and only Reload fails. On HTTPS
// a service worker answers Reload too.

import { openDialogs } from "./dialogs.js";
import { engine } from "./engine.js";
import { announce, on } from "./events.js";
import { settings, values } from "./page.js";
import { keysWithTaps, pageOf, saveSheet, sheetOf } from "./sheets.js";
import { canStore, isOnlyInMemory, read, write } from "./storage.js";
import { watch } from "./sync.js";
import { connection, refetch } from "./wire.js";

const BETWEEN_RELOADS_MS = 20000;
const RUNTIME_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"];

const openedAt = location.pathname;
let isFetching = false;
let isUpgrading = false;

/** An address that the cache has: the sheet's own, or else the one for any sheet. */
function showAddress() {
  const { key } = watch;
  const isKept = sheetOf(key).shell || openedAt === pageOf(key);
  if (key) history.replaceState(null, "", isKept ? pageOf(key) : `${settings.pages.any_sheet}#${key}`);
}

/** @param {string} key */
async function keepPages(key) {
  if (read("shell") !== settings.edition && (await refetch(settings.pages.any_sheet))) write("shell", settings.edition);
  if (sheetOf(key).shell === settings.edition) return;
  if (openedAt === pageOf(key) || (await refetch(pageOf(key)))) saveSheet(key, { shell: settings.edition });
  showAddress();
}

/** Never under the judge's fingers, nor at the cost of a tap. @param {string} key */
async function upgrade(key) {
  const isSafe = () => key === watch.key && !openDialogs().length && !holdsUnstoredTaps();
  if (!isSafe() || Math.abs(Date.now() - read("reloaded")) < BETWEEN_RELOADS_MS) return;
  if (!canStore() && performance.now() < BETWEEN_RELOADS_MS) return;
  if (!(await refetch(pageOf(key))) || !isSafe()) return;
  write("reloaded", Date.now());
  history.replaceState(null, "", pageOf(key));
  isUpgrading = true;
  location.reload();
}

const holdsUnstoredTaps = () => keysWithTaps().some((key) => isOnlyInMemory(`outbox.${key}`));

async function installServiceWorker() {
  if (!("serviceWorker" in navigator) || engine.state === "loading") return;
  await navigator.serviceWorker.register(settings.pages.service_worker, { scope: "/" }).catch(() => null);
  const { active } = await navigator.serviceWorker.ready;
  const runtime = engine.state === "ready" ? RUNTIME_FILES.map((name) => settings.runtime + name) : [];
  const channel = new MessageChannel();
  channel.port1.onmessage = ({ data: isKept }) => {
    values.can_reload = isKept;
    announce("changed");
  };
  const files = [...settings.files, ...runtime];
  if (active) active.postMessage({ edition: settings.edition, files }, [channel.port2]);
}

on("shown", showAddress);
on("engine", installServiceWorker);
on("answered", async ({ key, edition }) => {
  if (key !== watch.key || isFetching) return;
  isFetching = true;
  await (edition === settings.edition ? keepPages(key) : upgrade(key));
  if (values.can_reload === false) installServiceWorker();
  isFetching = false;
});

// The browser then asks before it reloads or leaves.
// above the floor: an iPad never asks, and its Safari 12 has no pull-to-refresh
window.addEventListener("beforeunload", (event) => {
  if (isUpgrading || !(holdsUnstoredTaps() || (!connection.answers && !values.can_reload))) return;
  event.preventDefault();
  event.returnValue = "reload";
});
