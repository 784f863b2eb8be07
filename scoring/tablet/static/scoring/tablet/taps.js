// Puts a tap in the queue of the sheet on show. It is stored before anything else is done with it.

import { announce } from "./events.js";
import { texts } from "./page.js";
import { changeTaps, nameOf, newTapId, saveSheet, sheetOf, tapsOf } from "./sheets.js";
import { poll, watch } from "./sync.js";
import { viewOf } from "./views.js";

/** After a refusal the next tap may go "instead" of the refused one, or "before" it. */
export const next = { goes: "last" };

/** @param {string} where */
export function sendNextTap(where) {
  next.goes = where;
  announce("changed");
}

/** @type {(tap?: Partial<Tap>) => boolean} */
export const isUndo = (tap) => Boolean(tap && !tap.action && /^deshacer\b/i.test(tap.line || ""));

/** @type {(taps: Tap[]) => number} */
export const placeOfRefused = (taps) => taps.findIndex((tap) => tap.refusal);

/** What was shown after the taps behind it no longer holds. @type {(taps: Tap[], count: number, tap?: Tap) => void} */
export function replaceRefused(taps, count, tap) {
  const place = placeOfRefused(taps);
  delete taps[place].refusal;
  for (const later of taps.slice(place)) delete later.seen;
  taps.splice(place, count, ...(tap ? [tap] : []));
}

/** @type {(tap?: Tap) => boolean} */
const neverReachedTheLog = (tap) => Boolean(tap && tap.line && !tap.action && !tap.tried && !isUndo(tap));

/** @param {Copy} copy */
function endsInACorrection({ rows }) {
  const [tap, row] = [tapsOf(watch.key).slice(-1)[0], rows[rows.length - 1]];
  return tap ? Boolean(tap.action) : Boolean(row) && row[0] !== "enter";
}

/** @param {Partial<Tap> & {label: string}} what */
export function enter(what) {
  const [{ copy }, view, { goes }] = [sheetOf(watch.key), viewOf(watch.key), next];
  if (!copy || !view) return;
  if (isUndo(what) && endsInACorrection(copy) && !confirm(texts.undoPastCorrection.replace("{entry}", (view.latest[0] || {}).text))) return;
  const seen = { game: view.game, terms: copy.terms, name: nameOf(copy) };
  const tap = { id: newTapId(), time: Date.now(), after: "", ...seen, ...what };
  next.goes = "last";
  announce("tapped");
  changeTaps(watch.key, (taps) => {
    if (goes !== "last" && placeOfRefused(taps) >= 0) replaceRefused(taps, goes === "instead" ? 1 : 0, tap);
    else if (isUndo(tap) && neverReachedTheLog(taps[taps.length - 1])) taps.pop();
    else taps.push(tap);
  });
}

/** It holds with no connection too, and the server is told when it can be. */
export function takeOver() {
  const { copy } = sheetOf(watch.key);
  const freed = copy && copy.lock === "held" ? { ...copy, lock: "", stamp: "" } : copy;
  saveSheet(watch.key, { takesOver: true, copy: freed });
  poll();
  announce("changed");
}
