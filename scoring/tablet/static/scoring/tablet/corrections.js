// Voiding, changing or inserting an earlier entry or hand, after seeing what it would do. It is then a tap like any other.

import { closeAll, isOpen, openOver } from "./dialogs.js";
import { ask, playable } from "./engine.js";
import { on } from "./events.js";
import { actions, byId, paint, texts, values } from "./page.js";
import { sheetOf, tapsOf } from "./sheets.js";
import { watch } from "./sync.js";
import { enter } from "./taps.js";

const form = /** @type {HTMLFormElement} */ (byId("correction").querySelector("form"));
const choice = /** @type {HTMLSelectElement} */ (form.querySelector("[name=blank]"));
const confirmation = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
const dropping = /** @type {HTMLInputElement} */ (form.querySelector("[name=spill]"));
const fields = () => Array.from(form.querySelectorAll("input")).filter(({ name }) => name === "filled");
const answers = () => Array.from(form.querySelectorAll("select")).filter(({ name }) => name === "answer");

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

/** The line that the form stands for, or null while it lacks something. */
function lineGiven() {
  const { action, blank, form: hand } = values.correction;
  const filled = (hand ? answers() : fields()).map(({ value }) => value.trim());
  const figures = filled.slice(0, blank ? blank.figures.length : 0);
  const isWhole = hand ? filled.every(Boolean) : blank && figures.every((figure) => /^[0-9]{1,2}$/.test(figure));
  if (action === "void") return "";
  return isWhole ? (hand || blank).line.replace(/\{\}/g, () => filled.shift()).trim() : null;
}

function correction() {
  const [{ action, subject, whole_hand }, line] = [values.correction, lineGiven()];
  if (line === null) return null;
  const title = /** @type {HTMLElement} */ (byId("correction-title").querySelector(":not([hidden])")).textContent;
  const label = `${title}: ${whole_hand ? subject.hand : subject.text}`;
  return { action, target: subject.target, was: subject.was, line, whole_hand, drops_spill: dropping.checked, label };
}

async function preview() {
  const [tap, asked] = [correction(), ++latest];
  confirmation.disabled = true;
  const outcome = tap && (await ask(watch.key, "correction", { then: [{ ...tap, id: "correction" }] }));
  if (asked !== latest) return;
  values.correction.outcome = outcome || (tap && { refusal: { message: texts.noAnswer } });
  const { subject, whole_hand } = values.correction;
  values.correction.offers_hand = Boolean(outcome && outcome.breaks_later && subject.hand && !whole_hand);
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
function begun({ value: action, parentElement }) {
  const target = Number(parentElement && parentElement.dataset.target);
  const subject = values.entries.entries.find((/** @type {Values} */ entry) => entry.target === target);
  dropping.checked = true;
  return { action, target, subject, goes_before: action === "insert" };
}

/** @param {HTMLButtonElement} button */
actions.correct = async (button) => {
  const { action, target, ...about } = begun(button);
  const start = action === "amend" && (await ask(watch.key, "blank", { target }));
  values.correction = { ...about, action, [action]: true, plays: [about.subject], takes_a_blank: action !== "void" };
  choice.selectedIndex = start ? start.blank + 1 : 0;
  useChoice(start ? start.values : []);
  openOver("correction");
};

/** @param {HTMLButtonElement} button */
actions.correctHand = async (button) => {
  const { action, target, ...about } = begun(button);
  const hand = await ask(watch.key, "hand", { action, target });
  if (!hand) return list();
  const asked = action === "void" ? null : hand.form;
  values.correction = { ...about, action, [`${action}Hand`]: true, plays: hand.plays, form: asked, whole_hand: true };
  paint();
  answers().forEach((answer, place) => (answer.value = asked.choices[place].chosen));
  preview();
  openOver("correction");
};

actions.confirmCorrection = () => {
  const tap = correction();
  closeAll();
  if (tap) enter(tap);
};

choice.addEventListener("change", () => useChoice([]));
// Old Safari gives a select or a radio button no input event.
form.addEventListener("input", ({ target }) => fields().some((field) => field === target) && preview());
form.addEventListener("change", ({ target }) => [choice, ...fields()].every((field) => field !== target) && preview());
on("opened", (id) => {
  if (id !== "entries") return;
  values.entries = null;
  paint();
  list();
});
on("painted", () => isOpen("entries") && values.view && listed !== [values.view.basis, values.engine].join() && list());
