// The judge's pages round the scoreboard: they deliver waiting taps too, and open a kept match with no connection.

import { keepDoors } from "./door.js";
import { on } from "./events.js";
import { painterOf } from "./paint.js";
import { keysWithTaps, pageOf, sheetOf, tapsOf } from "./sheets.js";
import { read } from "./storage.js";
import { startSending } from "./sync.js";
import { canLeave } from "./wire.js";

const POLL_MS = 3000;

const box = /** @type {HTMLElement} */ (document.getElementById("unsent-elsewhere"));
const paint = painterOf(box);

function listUnsent() {
  const sheets = keysWithTaps().map((key) => {
    const taps = tapsOf(key);
    const unsent = String(box.dataset.textUnsent).replace("{count}", String(taps.length));
    return { key, page: pageOf(key), name: taps[0].name, unsent };
  });
  paint([{ sheets }]);
  box.hidden = false;
}

document.addEventListener("click", async (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[data-sheet]");
  if (!(link instanceof HTMLAnchorElement) || !read("shell")) return;
  event.preventDefault();
  const key = String(link.dataset.sheet);
  const opensFromTheCache = box.contains(link) || (sheetOf(key).copy && !(await canLeave()));
  location.assign(opensFromTheCache ? `${box.dataset.anySheet}#${key}` : link.href);
});

/** htmx does not run on the oldest browsers that a judge may have. @param {Element} list */
async function refresh(list) {
  const reply = await fetch(String(list.getAttribute("hx-get")), { headers: { "HX-Request": "true" }, credentials: "same-origin" });
  if (reply.ok && !reply.redirected) list.innerHTML = await reply.text();
}

const polled = document.querySelector("[hx-get]");
if (polled && !("htmx" in window)) setInterval(() => document.hidden || refresh(polled).catch(() => {}), POLL_MS);

const picks = document.getElementById("picks");
if (picks) keepDoors(picks.dataset);

on("changed", listUnsent);
listUnsent();
startSending();
