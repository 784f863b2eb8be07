// The table's rules for each game. They are kept as an opening: the copy and the board with which a match starts.

import { close } from "./dialogs.js";
import { askEngine } from "./engine.js";
import { announce, on } from "./events.js";
import { actions, byId, paint, settings, texts, values } from "./page.js";
import { read, write } from "./storage.js";

/** @type {(game: string, preset: string) => Values} */
function presetOf(game, preset) {
  const openings = settings.scorekeeper.openings[game];
  return openings.find((/** @type {Values} */ each) => each.preset === preset) || openings[0];
}

/** @type {(game: string) => Values} */
export function tableOf(game) {
  const kept = read(`table.${game}`) || {};
  return kept.copy ? kept : presetOf(game, kept.preset);
}

/** @type {(form: HTMLFormElement, name: string) => HTMLInputElement} */
const fieldOf = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** A text box is empty where its option is as every game has it. @type {(form: HTMLFormElement, name: string) => string} */
const blankOf = (form, name) => (fieldOf(form, name).type === "text" ? presetOf(String(form.dataset.game), "").copy.options[name] : "");

/** @type {(form: HTMLFormElement, opening: Values) => void} */
function fill(form, { preset, copy }) {
  fieldOf(form, "preset").value = preset;
  for (const [name, value] of Object.entries(copy.options)) fieldOf(form, name).value = value === blankOf(form, name) ? "" : value;
}

/** Resolves to why the rules are refused, if they are. A preset needs no engine.
 * @type {(game: string, preset: string, options: Values) => Promise<string>} */
async function keepTable(game, preset, options) {
  const opening = Object.keys(options).length ? await askEngine({ kind: "opening", game, preset, options }) : { preset };
  if (!opening || opening.refusal) return opening ? opening.refusal : texts.notReady;
  write(`table.${game}`, { ...opening, edition: settings.edition });
  announce("changed");
  return "";
}

/** @param {HTMLFormElement} form */
actions.saveTable = async (form) => {
  const [game, preset] = [String(form.dataset.game), fieldOf(form, "preset").value];
  /** @type {Values} */
  const changes = {};
  for (const [name, usual] of Object.entries(presetOf(game, preset).copy.options)) {
    const value = fieldOf(form, name).value.trim() || blankOf(form, name);
    if (value !== usual) changes[name] = value;
  }
  values.table_error = texts.starting;
  paint();
  values.table_error = await keepTable(game, preset, changes);
  if (!values.table_error) close(form.closest("dialog"));
  paint();
};

for (const game of settings.games) {
  const form = /** @type {HTMLFormElement} */ (byId(`table-${game}`).querySelector("form"));
  form.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === "preset") fill(form, presetOf(game, target.value));
  });
  on("opened", (id) => {
    if (id !== `table-${game}`) return;
    values.table_error = "";
    fill(form, tableOf(game));
    paint();
  });
}

on("painting", () => {
  values.table_labels = {};
  for (const game of settings.games) values.table_labels[game] = tableOf(game).label;
});

/** An opening that another version or language drew is drawn again. */
export function refreshTables() {
  for (const game of settings.games) {
    const { edition, preset, changes } = tableOf(game);
    if (edition && edition !== settings.edition) keepTable(game, preset, changes);
  }
}
