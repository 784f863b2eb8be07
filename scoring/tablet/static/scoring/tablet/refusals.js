// A refused tap stops its queue. This asks the judge what to do with it: nothing is dropped without being asked.

import { close, isOpen, open, openOver, openUnasked } from "./dialogs.js";
import { on } from "./events.js";
import { inTheFormsWords } from "./forms.js";
import { byId, values } from "./page.js";
import { changeTaps, sheetOf, tapsOf } from "./sheets.js";
import { poll, watch } from "./sync.js";
import { enter, isUndo, next, placeOfRefused, replaceRefused, sendNextTap, takeOver } from "./taps.js";

/** @typedef {Tap & {refusal: Refusal}} Refused */

const AT_ONCE_MS = 300;

let asked = ""; // the refusal that the judge has been shown

/** The refused tap and those behind it. Two versions of the sheet are settled first. */
function stopped() {
  const taps = sheetOf(watch.key).stored ? [] : tapsOf(watch.key);
  return /** @type {Refused[]} */ (placeOfRefused(taps) < 0 ? [] : taps.slice(placeOfRefused(taps)));
}

/** @type {(taps: Tap[]) => boolean} */
const isTakenBack = ([tap, following]) => !tap.action && !isUndo(tap) && isUndo(following);

/** @param {Refused[]} taps */
function offers(taps) {
  const [{ refusal, dialog, action }] = taps;
  const isByTheRules = Boolean(refusal.rule);
  const isMendable = isByTheRules && !action && !isTakenBack(taps); // or the undos behind it would take other taps
  return {
    fix: isMendable && refusal.fix,
    readings: isMendable && refusal.readings,
    takeOver: refusal.code === "other_tablet",
    edit: isMendable && !refusal.readings && dialog,
    anyway: ["other_game", "other_score"].includes(refusal.code),
    resend: !isByTheRules && !refusal.game && !["other_tablet", "no_sheet", "confirmed", "reported"].includes(refusal.code),
    insert: isMendable && !refusal.readings,
    look: !isByTheRules || taps.length > 1,
    discardAll: taps.length > 1,
  };
}

function describe() {
  const taps = stopped();
  values.refused = null;
  if (!taps.length) return;
  const [{ refusal, label, dialog }] = taps;
  const form = document.querySelector(`#${dialog} form`);
  const { message } = inTheFormsWords(form instanceof HTMLFormElement ? form : null, refusal);
  const showsSheet = Boolean(refusal.game) || (Boolean(refusal.rule) && taps.length > 1);
  values.refused = { label, message, rule: refusal.rule, count: taps.length - 1, shows_sheet: showsSheet, offers: offers(taps) };
}

function ask() {
  if (next.goes !== "last") sendNextTap("last");
  if (stopped().length) openOver("refusal");
}

/** @param {(taps: Tap[]) => unknown} edit */
const change = (edit) => changeTaps(watch.key, edit);
const sendAgain = () => change((taps) => delete taps[placeOfRefused(taps)].refusal);

/** @type {Record<string, (tap: Refused, line: string) => unknown>} */
const choices = {
  look() {},
  insert: () => sendNextTap("before"),
  discardAll: () => change((taps) => taps.splice(placeOfRefused(taps))),
  // An undo that was queued for the discarded tap would otherwise void the entry before it.
  discard: () => change((taps) => replaceRefused(taps, isTakenBack(stopped()) ? 2 : 1)),
  resend() {
    sendAgain();
    poll();
  },
  takeOver() {
    takeOver();
    sendAgain();
  },
  anyway({ refusal }) {
    change((taps) => {
      const behind = refusal.code === "other_game" ? taps.slice(placeOfRefused(taps)) : [];
      for (const tap of behind) tap.game = Math.max(tap.game || 0, refusal.game || 0);
      replaceRefused(taps, 0);
    });
  },
  fix({ refusal }) {
    sendNextTap("instead");
    if (refusal.fix) enter(refusal.fix);
  },
  reading({ label }, line) {
    sendNextTap("instead");
    enter({ line, label });
  },
  edit({ dialog, fields }) {
    sendNextTap("instead");
    open(String(dialog), fields);
  },
};

byId("refusal").addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("[data-choice]");
  const [tap] = stopped();
  if (!(button instanceof HTMLButtonElement)) return;
  close(byId("refusal"));
  if (tap) choices[String(button.dataset.choice)](tap, button.value);
});

on("painting", describe);
on("painted", () => {
  const [tap] = stopped();
  const now = tap ? `${tap.id} ${tap.refusal.code}` : "";
  const isNew = now !== asked;
  asked = now;
  if (!tap && isOpen("refusal")) close(byId("refusal"));
  if (isNew && tap && Date.now() - tap.time > AT_ONCE_MS) openUnasked("refusal");
  if (isNew) ask();
});
on("settle", ask);
on("dismissed", () => next.goes === "instead" && ask());
