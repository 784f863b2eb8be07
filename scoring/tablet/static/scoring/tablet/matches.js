// Which sheet is on show, and the others that the tablet keeps at hand so that it can switch with no connection.

import { closeAll, isOpen } from "./dialogs.js";
import { engine } from "./engine.js";
import { announce, on } from "./events.js";
import { actions, counted, paint, settings, texts, values } from "./page.js";
import {
  changeTaps, forgetOldSheets, heldOf, isHeldUp, keysKept, keysWithTaps, nameOf, pageOf, receive, saveSheet, sheetOf, tapsOf,
} from "./sheets.js";
import { canStore, namesOf, persistence, read, write } from "./storage.js";
import { poll, watch } from "./sync.js";
import { next } from "./taps.js";
import { viewOf } from "./views.js";
import { post } from "./wire.js";

const ROUND_MS = 15000;
const HURRIED_ROUND_MS = 3000; // between matches

/** @typedef {{tables: number[], sheets: {key: string, table: number | null, name: string, isBegun: boolean}[]}} AtHand */

let lastRound = 0;
let isOnARound = false;
let told = "";

/** @type {(copy?: Copy) => AtHand} */
const atHand = (copy) => (copy && read(`at-hand.${copy.neighbours}`)) || { tables: [], sheets: [] };

/** @param {string} key */
export function show(key) {
  const { copy } = sheetOf(key);
  if (copy && !settings.games.includes(copy.game)) return location.assign(`${settings.pages.any_sheet}#${key}`);
  closeAll();
  Object.assign(watch, { key, shutOut: null });
  next.goes = "last";
  lastRound = 0;
  if (key) saveSheet(key, { shownAt: Date.now() });
  announce("shown");
  announce("changed");
  poll();
}

function readiness() {
  if (keysWithTaps().some(isHeldUp)) return "stopped";
  if (!canStore()) return "none";
  return engine.state === "ready" && !persistence.isGranted ? "fragile" : engine.state;
}

/** Brings the other tables' sheets up to date, and tells the desk how this tablet is. */
async function goRound() {
  const { copy } = sheetOf(watch.key);
  const isBetweenMatches = values.view && (values.view.is_over || (copy && copy.lock && copy.lock !== "held"));
  const isDue = Date.now() - lastRound > (isBetweenMatches ? HURRIED_ROUND_MS : ROUND_MS) || told !== readiness();
  if (!copy || !copy.neighbours || isOnARound || !isDue) return;
  /** @type {Values} */
  const held = {};
  for (const { key } of atHand(copy).sheets) held[key] = heldOf(key);
  [isOnARound, lastRound, told] = [true, Date.now(), readiness()];
  const { answer } = await post(copy.neighbours, { held, table: copy.table, engine: told });
  isOnARound = false;
  if (!answer) return void (lastRound = 0);
  const sheets = answer.sheets.map((/** @type {Update & Values} */ update) => {
    const isAsSent = JSON.stringify(heldOf(update.key)) === JSON.stringify(held[update.key] || {});
    if (isAsSent && update.key !== watch.key && !tapsOf(update.key).length) receive(update.key, update);
    const facts = update.facts || sheetOf(update.key).copy;
    return facts && { key: update.key, table: facts.table, name: nameOf(facts), isBegun: update.is_begun };
  });
  write(`at-hand.${copy.neighbours}`, { tables: answer.tables, sheets: sheets.filter(Boolean) });
  const needed = namesOf("at-hand").flatMap((name) => read(`at-hand.${name}`).sheets);
  forgetOldSheets([watch.key, ...needed.map(({ key }) => key)]);
  announce("changed");
}

/** @param {string} key */
function listed(key) {
  const [{ copy }, taps, view] = [sheetOf(key), tapsOf(key), viewOf(key)];
  const name = copy ? nameOf(copy) : taps.length ? taps[0].name : "";
  return {
    ...{ key, name, page: pageOf(key), table: copy ? copy.table : null, title: copy ? copy.title : "" },
    standing: view && copy && view.position >= copy.rows.length ? view.standing : "",
    unsent: taps.length ? counted(isHeldUp(key) ? texts.toDecide : texts.unsent, taps.length) : "",
    is_stuck: taps.some(({ refusal }) => refusal && refusal.isShutOut), // its own page may be closed for good
  };
}

function listMatches() {
  const { copy } = sheetOf(watch.key);
  const isAlike = (/** @type {string} */ key) => {
    const other = sheetOf(key);
    return other.shownAt && other.copy && (!copy || other.copy.neighbours === copy.neighbours);
  };
  const keys = [...keysWithTaps(), ...atHand(copy).sheets.map(({ key }) => key), ...keysKept().filter(isAlike)];
  values.matches = Array.from(new Set(keys)).map(listed);
}

function describe() {
  const { copy } = values;
  const { tables, sheets } = atHand(copy);
  const table = copy && copy.table;
  values.switches = (tables.length > 1 ? tables : []).map((number) => ({
    number,
    sheet: (sheets.find((sheet) => sheet.table === number) || { key: "" }).key,
    current: number === table ? "page" : "",
  }));
  const unbegun = sheets.filter(({ key, isBegun }) => !isBegun && !tapsOf(key).length);
  const following = (table ? sheets.filter((sheet) => sheet.table === table) : unbegun).find(({ key }) => key !== watch.key);
  values.next = following && { ...following, page: pageOf(following.key) };
  if (isOpen("matches")) listMatches();
}

/** @param {HTMLButtonElement} button */
actions.discardSheet = ({ value: key }) => {
  const labels = tapsOf(key).map(({ label }) => label);
  if (confirm(`${labels.join("\n")}\n\n${texts.sure}`)) changeTaps(key, (taps) => taps.splice(0));
};

on("painting", describe);
on("answered", ({ key }) => key === watch.key && goRound());
on("engine", goRound);
on("forgotten", closeAll);
on("opened", (id) => {
  if (id === "matches") listMatches();
  paint();
});
