// Opens a judge's link and list with no connection, on plain http.
//
// A browser shows a cached page without asking, so those two cannot be cached. It keeps a door at each address instead,
// which leads to the real page if the server answers, and otherwise to the matches that the tablet keeps.

import { read } from "./storage.js";
import { refetch, serverAnswers } from "./wire.js";

const REAL_PAGE = "?now";
const PATIENCE_MS = 5000;
const RETRY_MS = 3000;

/** @param {HTMLElement} door */
async function goThrough(door) {
  if (await serverAnswers(PATIENCE_MS)) return location.replace(location.pathname + REAL_PAGE);
  if (read("shell")) return location.replace(`${door.dataset.anySheet}#matches`);
  /** @type {HTMLElement} */ (door.querySelector("[role=status]")).hidden = false;
  setTimeout(goThrough, RETRY_MS, door);
}

/** A service worker does this job where there can be one. @param {DOMStringMap} addresses */
export function keepDoors({ list, link }) {
  if (location.search === REAL_PAGE) history.replaceState(null, "", location.pathname);
  if ("serviceWorker" in navigator) return;
  for (const address of [list, link]) if (address) refetch(address, { "X-Door": "1" });
}

const door = document.getElementById("door");
if (door) goThrough(door);
