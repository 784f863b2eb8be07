// The count's keypad and the card picker, and the preview of what a form says.

import { ask } from "./engine.js";
import { on } from "./events.js";
import { blankOf, filled, inTheFormsWords } from "./forms.js";
import { byId, paint, texts, values } from "./page.js";
import { watch } from "./sync.js";

const MOST_TENS = 4; // no pile passes 40, so a first digit above this is the whole figure
const HAND_CHOICE = "shown-in"; // each answer's value is the verdict in that hand

let latest = 0;
let previewed = "";

/** @type {(form: HTMLFormElement) => HTMLInputElement[]} */
function slots(form) {
  const found = Array.from(form.querySelectorAll("input")).filter(({ dataset }) => "slot" in dataset);
  return "keypad" in form.dataset && document.body.classList.contains("is-swapped") ? found.reverse() : found;
}

/** @param {HTMLFormElement} form */
const activeSlot = (form) => slots(form).filter(({ classList }) => classList.contains("is-active"))[0];

/** @type {(form: HTMLFormElement, slot: Element) => void} */
function activate(form, slot) {
  for (const other of slots(form)) other.classList.toggle("is-active", other === slot);
}

/** It never wraps round, so a tap on "next" after the cursor has moved by itself does no harm.
 * @type {(form: HTMLFormElement, by: number) => void} */
function step(form, by) {
  const all = slots(form);
  activate(form, all[all.indexOf(activeSlot(form)) + by] || activeSlot(form));
}

/** @type {(form: HTMLFormElement, digit: string) => void} */
function addDigit(form, digit) {
  const slot = activeSlot(form);
  const isWhole = () => slot.value.length > 1 || slot.value === "0" || Number(slot.value) > MOST_TENS;
  slot.value = (isWhole() ? "" : slot.value) + digit;
  if (isWhole()) step(form, 1);
}

/** @type {(form: HTMLFormElement, card: string) => void} */
function addCard(form, card) {
  const slot = activeSlot(form);
  const most = Number(/** @type {HTMLElement} */ (form.querySelector("[data-cards]:checked")).dataset.cards);
  const held = /[a-z]/.test(slot.value) ? slot.value.split("+") : [];
  const cards = held.length < most ? [...held, card] : [card];
  slot.value = cards.join("+");
  if (cards.length === most) step(form, 1);
}

/** @param {HTMLFormElement} form */
function erase(form) {
  if (!activeSlot(form).value) step(form, -1);
  activeSlot(form).value = activeSlot(form).value.replace(/\+?\d[a-z]?$|.$/, "");
}

/** Each seat shows its cards as pictures, and is called by their names. @param {HTMLFormElement} form */
function layCards(form) {
  const deck = Array.from(form.querySelectorAll("button")).filter(({ dataset }) => dataset.card);
  const used = slots(form).flatMap((slot) => slot.value.split("+"));
  for (const card of deck) card.disabled = used.includes(String(card.dataset.card));
  for (const slot of deck.length ? slots(form) : []) {
    const cards = slot.value.split("+").flatMap((held) => deck.filter(({ dataset }) => dataset.card === held));
    const pictures = /** @type {Element} */ (slot.nextElementSibling);
    pictures.textContent = "";
    pictures.append(...cards.map((card) => card.children[0].cloneNode(true)));
    slot.dataset.label = cards.map((card) => card.getAttribute("aria-label")).join(", ");
    slot.classList.toggle("holds-cards", cards.length > 0);
  }
}

/** @param {Values | null} preview */
function show(preview) {
  values.preview = preview;
  paint();
}

/** On a phone the outcome is below the deck. @type {(form: HTMLFormElement, selector: string) => void} */
function bringIntoView(form, selector) {
  const last = Array.from(form.querySelectorAll(selector)).pop();
  if (last) last.scrollIntoView(false);
}

/** @param {HTMLFormElement} form */
async function preview(form) {
  layCards(form);
  const fields = Array.from(form.querySelectorAll("input")).filter(({ type }) => type !== "radio");
  const isComplete = blankOf(form) ? fields.some(({ value }) => value) : fields.every(({ value }) => value);
  const asked = ++latest;
  show(null);
  if (!isComplete) return;
  const found = await ask(watch.key, "preview", { line: filled(form, null, "line"), is_swapped: values.is_swapped });
  if (asked !== latest) return;
  const refusal = found && found.refusal && inTheFormsWords(form, found.refusal);
  const isHint = refusal && (refusal !== found.refusal || found.is_only_a_verdict);
  show(found ? { ...found, refusal, style: isHint ? "warning" : "error" } : { remark: texts.noPreview });
  bringIntoView(form, `[name=${HAND_CHOICE}]`);
}

document.addEventListener("click", ({ target }) => {
  const key = /** @type {Element} */ (target).closest("[data-digit], [data-card], [data-erases], [data-next-slot]");
  if (!(key instanceof HTMLButtonElement) || !key.form) return;
  const { form, dataset } = key;
  if (dataset.digit) addDigit(form, dataset.digit);
  else if (dataset.card) addCard(form, dataset.card);
  else if ("erases" in dataset) erase(form);
  else step(form, 1);
  preview(form);
});

document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target.form && "slot" in target.dataset) activate(target.form, target);
});

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.form || !target.dataset.cards) return;
  for (const slot of slots(target.form)) slot.value = "";
  activate(target.form, slots(target.form)[0]);
  preview(target.form);
});

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.name === HAND_CHOICE) return;
  if (target.form && "previews" in target.form.dataset) preview(target.form);
});

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.form || target.name !== HAND_CHOICE) return;
  show({ ...values.preview, verdict: target.value });
  bringIntoView(target.form, ".verdict");
});

on("opened", (id) => {
  const form = byId(id).querySelector("form");
  if (!form || !("previews" in form.dataset)) return;
  activate(form, slots(form)[0]);
  preview(form);
});

// The score, the deck or who can answer may change while a form is open.
on("painted", () => {
  const form = document.querySelector("dialog[open] form[data-previews]");
  const now = [values.view && values.view.basis, values.engine].join();
  if (form instanceof HTMLFormElement && now !== previewed) preview(form);
  previewed = now;
});
