// Opens and closes dialogs, also in browsers that have no <dialog>: there one is a box over a shade.

import { announce } from "./events.js";
import { byId } from "./page.js";

const ARRIVAL_MS = 1000;

const isNative = "showModal" in document.createElement("dialog");
document.body.classList.toggle("lacks-dialogs", !isNative);

export const openDialogs = () => Array.from(document.querySelectorAll("dialog[open]"));

/** @type {(id: string) => boolean} */
export const isOpen = (id) => openDialogs().some((dialog) => dialog.id === id);

function shade() {
  document.body.classList.toggle("is-shaded", !isNative && openDialogs().length > 0);
}

/** Over any that is open, so that what is being typed there stays. @param {string} id */
export function openOver(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  if (isOpen(id)) return;
  if (isNative) dialog.showModal(); // above the floor: where there is one
  else dialog.setAttribute("open", "");
  shade();
  const first = dialog.querySelector(isNative ? "[data-takes-focus]" : "[data-takes-focus], button");
  if (first instanceof HTMLElement) first.focus();
  dialog.scrollTop = 0;
}

/** One that opens by itself may come under a finger that was aimed at the board. @param {string} id */
export function openUnasked(id) {
  if (isOpen(id)) return;
  byId(id).classList.add("is-arriving");
  setTimeout(() => byId(id).classList.remove("is-arriving"), ARRIVAL_MS);
  openOver(id);
}

/** @param {Element | null} dialog */
export function close(dialog) {
  if (!dialog) return;
  if (isNative) /** @type {HTMLDialogElement} */ (dialog).close(); // above the floor: where there is one
  else dialog.removeAttribute("open");
  shade();
}

export const closeAll = () => openDialogs().forEach(close);

/** A form opens blank, or with the `fields` of a refused tap: never with what was abandoned in it.
 * @type {(id: string, fields?: [string, string][]) => void} */
export function open(id, fields) {
  if (fields) close(byId(id)); // a form that the refusal interrupted waits underneath
  else closeAll();
  const form = byId(id).querySelector("form");
  if (form) form.reset();
  for (const [name, value] of (form && fields) || []) /** @type {Values} */ (form && form.elements)[name].value = value;
  openOver(id);
  announce("opened", id);
}

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  if (!isNative) close(openDialogs().pop() || null);
  setTimeout(() => announce("dismissed"));
});
