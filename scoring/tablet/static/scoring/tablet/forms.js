// What a form says, as a line for the engine and as words for the judge.

import { close } from "./dialogs.js";
import { enter } from "./taps.js";

/** @type {(form: HTMLFormElement, name: string) => HTMLInputElement | undefined} */
function fieldOf(form, name) {
  const fields = Array.from(form.querySelectorAll("input"));
  return fields.find((field) => field.name === name && (field.type !== "radio" || field.checked));
}

/** What stands for a field that is left empty, where the choice made allows it. @param {HTMLFormElement} form */
export function blankOf(form) {
  const chosen = form.querySelector("[data-blank]:checked");
  return chosen instanceof HTMLElement ? String(chosen.dataset.blank) : "";
}

/** @type {(form: HTMLFormElement, pressed: HTMLButtonElement | null, as: "line" | "label") => string} */
export function filled(form, pressed, as) {
  const pattern = (as === "line" && pressed && pressed.dataset.lineInstead) || String(form.dataset[as]);
  return pattern.replace(/\{(\w+)\}/g, (_blank, name) => {
    const field = pressed && pressed.name === name ? pressed : fieldOf(form, name);
    return (field && ((as === "label" && field.dataset.label) || field.value.trim())) || blankOf(form);
  }).trim();
}

/** @type {(form: HTMLFormElement, pressed: HTMLButtonElement | null) => void} */
export function enterForm(form, pressed) {
  const needed = pressed && pressed.dataset.needs && fieldOf(form, pressed.dataset.needs);
  if (needed && ["", "-"].includes(needed.value.trim())) return needed.focus();
  const dialog = /** @type {Element} */ (form.closest("dialog"));
  const fields = /** @type {[string, string][]} */ (Array.from(new FormData(form)));
  close(dialog);
  enter({ line: filled(form, pressed, "line"), label: filled(form, pressed, "label"), dialog: dialog.id, fields });
}

/** A form's own advice for what the engine cannot read, which would quote the acta's notation.
 * @type {(form: HTMLFormElement | null, refusal: Refusal) => Refusal} */
export function inTheFormsWords(form, refusal) {
  const advice = form && refusal.code === "malformed" && form.dataset.unreadable;
  return advice ? { ...refusal, message: advice } : refusal;
}
