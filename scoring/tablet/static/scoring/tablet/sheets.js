// What the tablet keeps of each sheet: its copy, and the taps that the server has not acknowledged.

import { announce } from "./events.js";
import { namesOf, read, write } from "./storage.js";

const MAX_KEPT = 20;
const NO_WAY_IN = ["superseded", "walkover", "confirmed"];

/** @type {(key: string) => Sheet} */
export const sheetOf = (key) => read(`sheet.${key}`) || {};

/** @type {(key: string, changes: Sheet) => void} */
export const saveSheet = (key, changes) => write(`sheet.${key}`, { ...sheetOf(key), ...changes });

/** @type {(key: string) => Tap[]} */
export const tapsOf = (key) => read(`outbox.${key}`) || [];

/** @type {(key: string) => string} */
export const pageOf = (key) => `/sheet/${key}/`;

/** @type {(copy: Copy) => string} */
export const headOf = ({ rows }) => (rows.length ? rows[rows.length - 1][3] : "");

/** @type {(copy: Copy) => string} */
export const nameOf = ({ names }) => `${names.A} – ${names.B}`;

/** Those with taps that the server should have. */
export const keysWithTaps = () => namesOf("outbox").filter((key) => !sheetOf(key).isLocal && tapsOf(key).length);

/** Whether nothing more of it is sent until the judge decides. @type {(key: string) => boolean} */
export const isHeldUp = (key) => tapsOf(key).some((tap) => tap.refusal || sheetOf(key).stored);

/** @type {(count: number) => string} Plain http has no crypto.randomUUID. */
export function randomHex(count) {
  const bytes = Array.from(crypto.getRandomValues(new Uint8Array(count)));
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const newTapId = () => `tap-${randomHex(12)}`;

/** Each tap names the one that it follows, which is how the server notices another writer in between.
 * @type {(key: string, taps: Tap[], after: string) => void} */
export function saveTaps(key, taps, after) {
  const chained = taps.map((tap, place) => ({ ...tap, after: place ? taps[place - 1].id : after }));
  write(`outbox.${key}`, chained.length ? chained : null);
}

/** @type {(key: string, edit: (taps: Tap[]) => unknown) => void} */
export function editTaps(key, edit) {
  const [taps, { copy }] = [tapsOf(key).map((tap) => ({ ...tap })), sheetOf(key)];
  const after = taps.length ? taps[0].after : copy ? headOf(copy) : "";
  edit(taps);
  saveTaps(key, taps, after);
}

/** @type {typeof editTaps} */
export function changeTaps(key, edit) {
  editTaps(key, edit);
  announce("changed");
}

/** What the server is told that the tablet has. @param {string} key */
export function heldOf(key) {
  const { copy, stored } = sheetOf(key);
  const known = stored || copy;
  return known ? { length: known.rows.length, head: headOf(known), stamp: known.stamp } : {};
}

/** Takes the server's news. If the taps no longer follow from its sheet, both versions are kept for the judge.
 * @type {(key: string, update: Update) => void} */
export function receive(key, update) {
  const sheet = sheetOf(key);
  if (!update.facts && !update.rows.length && update.kept === heldOf(key).length && !tapsOf(key).length) return;
  const known = /** @type {Copy} */ (sheet.stored || sheet.copy || { rows: [] });
  const stored = { ...(update.facts || known), rows: [...known.rows.slice(0, update.kept), ...update.rows] };
  const ids = stored.rows.map((row) => row[3]);
  const written = new Set(ids);
  const taps = tapsOf(key).filter((tap) => !written.has(tap.id));
  const own = sheet.copy || { ...stored, lock: "" };
  const base = taps.length ? taps[0].after : headOf(own);
  const isLost = base !== "" && !written.has(base);
  const isOvertaken = () => base !== headOf(stored) || NO_WAY_IN.includes(stored.lock);
  const isApart = isLost || (taps.length > 0 && (isOvertaken() || (taps[0].terms || stored.terms) !== stored.terms));
  const copy = !isApart ? stored : isLost ? own : { ...own, rows: stored.rows.slice(0, ids.lastIndexOf(base) + 1) };
  saveSheet(key, { copy, stored: isApart ? stored : undefined });
  saveTaps(key, taps, base);
}

/** @param {string} key */
export function forget(key) {
  for (const kind of ["sheet", "outbox", "view", "swapped"]) write(`${kind}.${key}`, null);
}

/** Forgets every sheet of this one's tournament that has no unsent taps. @param {string} key */
export function forgetTournamentOf(key) {
  const { copy } = sheetOf(key);
  if (!copy || !copy.neighbours) return;
  const isOfIt = (/** @type {Sheet} */ sheet) => sheet.copy && sheet.copy.neighbours === copy.neighbours;
  const spare = namesOf("sheet").filter((each) => isOfIt(sheetOf(each)) && !tapsOf(each).length);
  spare.forEach(forget);
  write(`at-hand.${copy.neighbours}`, null);
  if (spare.includes(key)) announce("forgotten");
}

/** Those shown last come first. */
export function keysKept() {
  const shown = namesOf("sheet").map((key) => ({ key, at: sheetOf(key).shownAt || 0 }));
  return shown.sort((one, other) => other.at - one.at).map(({ key }) => key);
}

/** @param {string[]} needed */
export function forgetOldSheets(needed) {
  const spare = keysKept().filter((key) => !needed.includes(key) && !tapsOf(key).length);
  spare.filter((key, place) => place >= MAX_KEPT || !sheetOf(key).shownAt).forEach(forget);
}
