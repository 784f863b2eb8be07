// The board's values for each sheet, and whether they are those of its last tap. They are stored, to show at once.

import { ask, engine, playable } from "./engine.js";
import { announce, on } from "./events.js";
import { settings } from "./page.js";
import { editTaps, headOf, sheetOf } from "./sheets.js";
import { read, write } from "./storage.js";
import { sendable, watch } from "./sync.js";

let isAsking = false;
let unanswered = ""; // so as not to ask the same again before anything has changed

/** @type {(key: string) => Values | null} */
export const viewOf = (key) => read(`view.${key}`);

/** All that a view follows from. @type {(copy: Copy, taps: Tap[]) => string} */
function basisOf(copy, taps) {
  const last = taps.length ? taps[taps.length - 1].id : "";
  return [settings.edition, copy.stamp, copy.lock, copy.rows.length, headOf(copy), taps.length, last].join();
}

/** @param {string} key */
function basisNow(key) {
  const { copy } = sheetOf(key);
  return copy ? basisOf(copy, playable(key, copy)) : "";
}

/** @type {(key: string, view: Values) => boolean} */
const isOfItsBoard = (key, view) => (view.chosen_board || "") === (sheetOf(key).board || "");

/** @type {(key: string, view: Values | null) => boolean} */
export const isExact = (key, view) => view !== null && view.basis === basisNow(key) && isOfItsBoard(key, view);

/** Each tap keeps what the judge was shown after it, for the server to check.
 * @type {(key: string, taps: Tap[], view: Values) => void} */
function noteVerdicts(key, taps, { seen, refusal, taken }) {
  if (!refusal && !Object.keys(seen).length) return;
  editTaps(key, (waiting) => {
    for (const tap of waiting) {
      if (tap.id in seen) tap.seen = seen[tap.id];
      if (refusal && tap.id === taps[taken].id) tap.refusal = refusal;
    }
  });
}

async function refresh() {
  const { key } = watch;
  const [{ copy }, basis] = [sheetOf(key), basisNow(key)];
  if (isAsking || !copy || basis === unanswered || isExact(key, viewOf(key))) return;
  if (engine.state !== "ready" && sendable(key).length) return; // their acknowledgement brings it
  const taps = playable(key, copy);
  isAsking = true;
  const view = await ask(key, "view");
  isAsking = false;
  unanswered = view ? "" : basis;
  if (view && basis === basisNow(key)) {
    const taken = taps.slice(0, view.taken);
    noteVerdicts(key, taps, view);
    write(`view.${key}`, { ...view, basis: basisOf(copy, taken), taps: taken.map(({ id }) => id) });
  }
  announce("changed");
}

on("answered", ({ key, view }) => {
  const { copy, stored } = sheetOf(key);
  unanswered = "";
  if (view && copy && !stored) write(`view.${key}`, { ...view, basis: basisOf(copy, []), taps: [] });
});
on("engine", () => (unanswered = ""));
on("changed", refresh);
watch.wantsView = () => engine.state !== "ready" && !isExact(watch.key, viewOf(watch.key));
