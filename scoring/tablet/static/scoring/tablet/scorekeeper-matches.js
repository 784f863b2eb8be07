// The matches that this device keeps: beginning one, the count between the same friends, and their file.
//
// A match is a sheet like a judge's, marked `isLocal`, whose taps are never sent.

import { ask, askEngine, engine, playable, whenReady } from "./engine.js";
import { announce, on } from "./events.js";
import { show } from "./matches.js";
import { actions, byId, counted, paint, settings, texts, values } from "./page.js";
import { headingOf, saveFile } from "./scorekeeper-share.js";
import { tableOf } from "./scorekeeper-table.js";
import { forget, headOf, keysKept, nameOf, randomHex, saveSheet, saveTaps, sheetOf, tapsOf } from "./sheets.js";
import { read, write } from "./storage.js";
import { watch } from "./sync.js";
import { isExact, viewOf } from "./views.js";

/** @typedef {{A: string, B: string}} Names */

const FILE_FORMAT = "tanteo-scorekeeper-1";
const BETWEEN_PLAYERS = /\s*[/&,+]\s*| (?:y|i|e|and|-|–) /i; // as in rosters/names.py

const friends = /** @type {HTMLFormElement} */ (byId("friends"));
const fields = Array.from(friends.querySelectorAll("input"));

const newKey = () => [4, 2, 2, 2, 6].map(randomHex).join("-");

/** @type {(key: string) => Copy} */
const copyOf = (key) => /** @type {Copy} */ (sheetOf(key).copy);

/** @type {(key: string) => boolean} */
const isBegun = (key) => copyOf(key).rows.length + tapsOf(key).length > 0;

/** The newest come first. */
function keysBegun() {
  const keys = keysKept().filter((key) => sheetOf(key).copy && isBegun(key));
  return keys.sort((one, other) => Number(sheetOf(other).begunAt) - Number(sheetOf(one).begunAt));
}

/** Is the same for "Ana y José" and "jose / ana". @param {string} name */
function pairKey(name) {
  return name.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase().split(BETWEEN_PLAYERS).sort().join();
}

/** @type {(names: Names) => Values} */
function playersIn(names) {
  const [A, B] = [names.A, names.B].map((name) => name.split(BETWEEN_PLAYERS).filter(Boolean));
  return { A: A.length === 2 ? A : [], B: B.length === 2 ? B : [] };
}

/** @type {(view: Values) => Outcome} */
const outcomeOf = ({ standing, winner, is_over }) => ({ standing, winner, isOver: is_over });

/** @type {(copy: Copy) => string} */
const rivalryOf = ({ game, names }) => JSON.stringify([game, ...[names.A, names.B].map(pairKey).sort()]);

/** Returns a function that words the matches won by each of a copy's pairs against the other, on either side. */
export function runningCounts() {
  /** @type {Map<string, string[]>} */
  const winners = new Map();
  for (const { copy, outcome } of keysKept().map(sheetOf)) {
    if (!copy || !outcome || !outcome.winner) continue;
    winners.set(rivalryOf(copy), [...(winners.get(rivalryOf(copy)) || []), pairKey(copy.names[outcome.winner])]);
  }
  return (/** @type {Copy} */ copy) => {
    const won = winners.get(rivalryOf(copy)) || [];
    const counts = [copy.names.A, copy.names.B].map((name) => `${name} ${won.filter((pair) => pair === pairKey(name)).length}`);
    return won.length ? `${texts.runningCount}: ${counts.join(" · ")}` : "";
  };
}

/** Shows its first board at once, so that taps can be taken before the engine is ready.
 * @type {(opening: Values, names: Names) => void} */
function begin({ copy, view }, names) {
  const [key, now] = [newKey(), new Date()];
  const date = new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
  let named = JSON.stringify(view);
  for (const side of /** @type {const} */ (["A", "B"])) {
    named = named.split(settings.scorekeeper.name_marks[side]).join(JSON.stringify(names[side]).slice(1, -1));
  }
  keysKept().filter((each) => sheetOf(each).isLocal && !isBegun(each)).forEach(forget);
  saveSheet(key, { copy: { ...copy, key, names, players: playersIn(names), details: { date } }, isLocal: true, begunAt: now.getTime() });
  write(`view.${key}`, { ...JSON.parse(named), basis: "", taps: [] });
  show(key);
}

/** @param {string} game */
export function beginGame(game) {
  const [A, B] = fields.map(({ value }) => value.trim().replace(/\s+/g, " "));
  const names = { A: A || texts.us, B: B || texts.them };
  values.names_error = pairKey(names.A) === pairKey(names.B) ? texts.sameNames : "";
  if (values.names_error) return show("");
  write("names", [A, B]);
  begin(tableOf(game), names);
}

/** It is played by that match's rules, whatever the table's are now. @param {string} key */
async function rematch(key) {
  const { game, options, names } = copyOf(key);
  const table = tableOf(game);
  const isUsual = Object.keys(options).every((name) => options[name] === table.copy.options[name]);
  const opening = isUsual ? table : await askEngine({ kind: "opening", game, preset: table.preset, options });
  if (opening && opening.copy) begin(opening, names);
  else alert(opening ? opening.refusal : texts.notReady);
}

/** Notes how the matches that were left stand, and packs those that have ended: a row is a fifth of a tap's size. */
async function tidy() {
  for (const key of engine.state === "ready" ? keysBegun() : []) {
    if (key === watch.key || !viewOf(key)) continue;
    const [copy, taps] = [copyOf(key), tapsOf(key)];
    const view = await ask(key, "view");
    const isPacked = view && view.is_over && sheetOf(key).isLocal && view.taken === taps.length;
    const packed = isPacked && (await ask(key, "rows"));
    if (!view || key === watch.key || JSON.stringify(tapsOf(key)) !== JSON.stringify(taps) || !sheetOf(key).copy) continue;
    saveSheet(key, { outcome: outcomeOf(view) });
    if (packed) {
      saveSheet(key, { copy: { ...copy, rows: packed.rows } });
      saveTaps(key, [], headOf(copyOf(key)));
      write(`view.${key}`, null);
    }
    announce("changed");
  }
}

function describe() {
  const { copy, view } = values;
  if (view && isExact(watch.key, view) && view.standing !== (sheetOf(watch.key).outcome || {}).standing) {
    saveSheet(watch.key, { outcome: outcomeOf(view) });
  }
  const countOf = !view || view.is_over ? runningCounts() : () => "";
  values.running_count = copy ? countOf(copy) : "";
  values.past = view ? [] : keysBegun().map((key) => {
    const [each, { outcome }] = [copyOf(key), sheetOf(key)];
    const heading = [headingOf(key), outcome && outcome.isOver ? "" : texts.unfinished];
    return { key, heading: heading.filter(Boolean).join(" · "), name: nameOf(each), standing: outcome && outcome.standing, count: countOf(each) };
  });
}

/** Resolves to each match as its file has it, or to null with no engine. */
async function savedMatches() {
  if (!(await whenReady())) return null;
  const matches = [];
  for (const key of keysBegun()) {
    const acta = await ask(key, "acta_text");
    if (!acta) return null;
    const isWhole = playable(key, copyOf(key)).length === tapsOf(key).length;
    matches.push({ key, isWhole, begun: new Date(Number(sheetOf(key).begunAt)).toISOString(), acta: String(acta.text) });
  }
  return matches;
}

/** @param {string} text */
function sayOfTheFile(text) {
  values.file_remark = text;
  announce("changed");
  byId("file-remark").scrollIntoView(false);
}

/** @type {(text: string) => {begun: string, acta: string}[] | null} */
function matchesIn(text) {
  try {
    const { format, matches } = JSON.parse(text);
    const isSound = (/** @type {Values} */ { begun, acta }) => typeof acta === "string" && Date.parse(begun) > 0;
    return format === FILE_FORMAT && matches.every(isSound) ? matches : null;
  } catch {
    return null;
  }
}

/** A match that is here already is passed over, unless the file has more of it. @param {File} file */
async function load(file) {
  const [brought, here] = [matchesIn(await new Response(file).text()), await savedMatches()];
  if (!brought || !here) return sayOfTheFile(brought ? texts.notReady : texts.notAFile);
  const refusals = [];
  let [loaded, known] = [0, 0];
  for (const [place, { begun, acta }] of brought.entries()) {
    const found = await askEngine({ kind: "from_acta", text: acta });
    if (!found || found.refusal) {
      refusals.push(`${counted(texts.refused, place + 1)} ${found ? found.refusal : texts.notReady}.`);
      continue;
    }
    const twins = here.filter((match) => Date.parse(match.begun) === Date.parse(begun));
    if (twins.some((match) => match.acta.startsWith(found.text))) {
      known += 1;
      continue;
    }
    twins.filter((match) => match.isWhole && found.text.startsWith(match.acta) && sheetOf(match.key).isLocal).forEach(({ key }) => forget(key));
    const key = newKey();
    const copy = { ...found.copy, key, players: playersIn(found.copy.names) };
    saveSheet(key, { copy, isLocal: true, begunAt: Date.parse(begun), outcome: outcomeOf(found.view) });
    here.push({ key, isWhole: true, begun, acta: found.text });
    loaded += 1;
  }
  sayOfTheFile([counted(texts.loaded, loaded), known ? counted(texts.known, known) : "", ...refusals].join(" "));
}

Object.assign(actions, {
  begin: (/** @type {HTMLButtonElement} */ { value }) => beginGame(value),
  resume: (/** @type {HTMLButtonElement} */ { value }) => show(value),
  rematch: (/** @type {HTMLButtonElement} */ { value }) => rematch(value || watch.key),
  leaveMatch: () => show(""),
  putKeyboardAway: () => fields.forEach((field) => field.blur()),
  deleteMatch(/** @type {HTMLButtonElement} */ { value: key }) {
    if (confirm(`${nameOf(copyOf(key))}\n\n${texts.delete}`)) forget(key);
    announce("changed");
  },
  async saveMatches() {
    const matches = await savedMatches();
    if (!matches) return sayOfTheFile(texts.notReady);
    const saved = { format: FILE_FORMAT, matches: matches.map(({ begun, acta }) => ({ begun, acta })) };
    saveFile(new File([JSON.stringify(saved, null, 1)], "tanteo.json", { type: "application/json" }));
  },
});

byId("matches-file").addEventListener("change", async ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  if (input.files && input.files[0]) await load(input.files[0]);
  input.value = "";
});
friends.addEventListener("input", () => {
  values.names_error = "";
  paint();
});
fields.forEach((field, place) => (field.value = (read("names") || [])[place] || ""));
on("painting", describe);
on("shown", tidy);
on("engine", tidy);
