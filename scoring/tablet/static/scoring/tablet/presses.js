// Turns presses into taps. JavaScript here stores, sends and paints. What a tap is worth is always rules_engine's answer.

import "./acta.js";
import "./corrections.js";
import "./pickers.js";
import "./refusals.js";
import "./versions.js";
import { isBehind, say } from "./board.js";
import { close, closeAll, open } from "./dialogs.js";
import { announce } from "./events.js";
import { enterForm } from "./forms.js";
import { show } from "./matches.js";
import { actions, texts } from "./page.js";
import { enter } from "./taps.js";
import { canLeave, connection } from "./wire.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 40;

let lastTap = { time: -Infinity, x: 0, y: 0 };

/** Judged by place, not by button: the second tap may land on whatever the first one opened or closed.
 * @type {(event: MouseEvent, target: Element) => boolean} */
function isSecondOfADoubleTap(event, target) {
  if (!event.detail) return false; // a key, not a finger
  const isNear = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < DOUBLE_TAP_PX;
  if (isNear && event.timeStamp - lastTap.time < DOUBLE_TAP_MS) return true;
  const mayRepeat = target.closest("label, .plus, [data-digit], [data-erases], [data-next-slot], [data-card]");
  if (!mayRepeat) lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  return false;
}

/** @param {HTMLElement} element */
function press(element) {
  const { dataset } = element;
  const dialog = element.closest("dialog");
  if (element instanceof HTMLButtonElement && element.form && (element.name || "sends" in dataset)) {
    if (element.form.reportValidity()) enterForm(element.form, element);
  } else if (dataset.opensOffline && isBehind) {
    open(dataset.opensOffline);
  } else if (dataset.opens) {
    open(dataset.opens);
  } else if (dataset.line) {
    close(dialog);
    enter({ line: dataset.line, label: [dataset.label, dataset.who].filter(Boolean).join(", ") });
  } else if ("closes" in dataset) {
    close(dialog);
    announce("dismissed");
  } else if (dataset.does) {
    if (dialog && dialog.id === "menu") close(dialog);
    actions[dataset.does](element);
  }
}

/** The browser's error page would leave the judge with nothing to score on. @param {HTMLAnchorElement} link */
async function follow({ dataset, href }) {
  if (dataset.shows) return show(dataset.shows);
  if (await canLeave()) return location.assign(href);
  if (dataset.orOpens) return open(dataset.orOpens);
  closeAll();
  say(texts.cannotLeave);
}

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const [link, button] = [target.closest("a"), target.closest("button, [data-does]")];
  if (isSecondOfADoubleTap(event, target)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (link && !(link.target && connection.answers)) {
    event.preventDefault();
    follow(link);
  } else if (button instanceof HTMLElement) {
    press(button);
  }
}, true);

// A named button is a choice, which only pressing it makes. In a form with any, Enter just puts the keyboard away.
document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  event.preventDefault();
  if (form.dataset.submits) actions[form.dataset.submits](form);
  else if (!form.querySelector("button[name], [data-does]")) enterForm(form, null);
  else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});
