// Voiding, changing or inserting an earlier entry, after seeing what it would do. It is then a tap like any other.

import { closeAll, isOpen, openOver } from "./dialogs.js";
import { ask, playable } from "./engine.js";
import { on } from "./events.js";
import { actions, byId, paint, texts, values } from "./page.js";
import { sheetOf, tapsOf } from "./sheets.js";
import { watch } from "./sync.js";
import { enter } from "./taps.js";

const form = /** @type {HTMLFormElement} */ (byId("correction").querySelector("form"));
const choice = /** @type {HTMLSelectElement} */ (form.querySelector("select"));
const confirmation = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
const fields = () => Array.from(form.querySelectorAll("input"));

let listed = "";
let latest = 0;

async function list() {
  const { key } = watch;
  const { copy } = sheetOf(key);
  listed = [values.view.basis, values.engine].join();
  const found = await ask(key, "entries");
  const isWhole = copy && playable(key, copy).length === tapsOf(key).length;
  values.entries = found ? { ...found, can_correct: isWhole && !copy.lock } : { remark: texts.noAnswer };
  paint();
  if (isOpen("correction")) preview();
}

/** The tap that the form stands for, or null while it lacks something. */
function correction() {
  const { action, subject, blank } = values.correction;
  const filled = fields().map(({ value }) => value.trim());
  const figures = filled.slice(0, blank ? blank.figures.length : 0);
  if (action !== "void" && !(blank && figures.every((figure) => /^[0-9]{1,2}$/.test(figure)))) return null;
  const line = blank ? blank.line.replace(/\{\}/g, () => filled.shift()).trim() : "";
  const title = /** @type {HTMLElement} */ (byId("correction-title").querySelector(":not([hidden])")).textContent;
  return { action, target: subject.target, was: subject.was, line, label: `${title}: ${subject.text}` };
}

async function preview() {
  const [tap, asked] = [correction(), ++latest];
  confirmation.disabled = true;
  const outcome = tap && (await ask(watch.key, "correction", { then: [{ ...tap, id: "correction" }] }));
  if (asked !== latest) return;
  values.correction.outcome = outcome || (tap && { refusal: { message: texts.noAnswer } });
  confirmation.disabled = !(outcome && outcome.after && values.entries.can_correct);
  paint();
}

/** @param {string[]} filled */
function useChoice(filled) {
  const blank = values.entries.blanks[choice.selectedIndex - 1];
  Object.assign(values.correction, { blank, texts: blank && blank.text ? [blank.text] : [], outcome: null });
  paint();
  fields().forEach((field, place) => (field.value = filled[place] || ""));
  preview();
}

/** @param {HTMLButtonElement} button */
actions.correct = async ({ value: action, parentElement }) => {
  const target = Number(parentElement && parentElement.dataset.target);
  const subject = values.entries.entries.find((/** @type {Values} */ entry) => entry.target === target);
  const start = action === "amend" && (await ask(watch.key, "blank", { target }));
  values.correction = { action, [action]: true, subject };
  choice.selectedIndex = start ? start.blank + 1 : 0;
  useChoice(start ? start.values : []);
  openOver("correction");
};

actions.confirmCorrection = () => {
  const tap = correction();
  closeAll();
  if (tap) enter(tap);
};

choice.addEventListener("change", () => useChoice([]));
form.addEventListener("input", ({ target }) => target !== choice && preview());
on("opened", (id) => {
  if (id !== "entries") return;
  values.entries = null;
  paint();
  list();
});
on("painted", () => isOpen("entries") && values.view && listed !== [values.view.basis, values.engine].join() && list());
