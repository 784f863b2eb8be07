// The server's sheet is not the one that the taps were made on. The judge sees both, and chooses.

import { say } from "./board.js";
import { close, isOpen, openDialogs, openOver, openUnasked } from "./dialogs.js";
import { ask } from "./engine.js";
import { announce, on } from "./events.js";
import { show } from "./matches.js";
import { actions, byId, paint, texts, values } from "./page.js";
import { headOf, nameOf, newTapId, saveSheet, saveTaps, sheetOf, tapsOf } from "./sheets.js";
import { essentials, poll, watch } from "./sync.js";

/** What the dialog shows was worked out from this. */
let compared = "";
let shownFor = "";

function situation() {
  const { copy, stored } = sheetOf(watch.key);
  const taps = tapsOf(watch.key).map(({ id }) => id);
  return copy && stored ? [watch.key, stored.stamp, stored.rows.length, headOf(stored), headOf(copy), ...taps].join() : "";
}

async function compare() {
  const [now, { stored }] = [situation(), sheetOf(watch.key)];
  const found = stored && (await ask(watch.key, "versions", { stored, taps: tapsOf(watch.key).map(essentials) }));
  if (!found || now !== situation()) return false;
  const both = [{ ...found.mine, is_mine: true }, { ...found.theirs, waiting: [] }];
  values.versions = { ...found, both };
  compared = now;
  paint();
  return true;
}

/** @param {(id: string) => void} opening */
async function openVersions(opening) {
  if (!(await compare())) return isOpen("versions");
  if (values.versions.needs_no_choice) {
    choose("theirs");
    say(texts.alreadyThere);
  } else opening("versions");
  return isOpen("versions");
}

/** @param {string} way */
function choose(way) {
  const { key } = watch;
  const [{ stored }, waiting] = [sheetOf(key), tapsOf(key)];
  if (!stored || compared !== situation()) return compare();
  if (way === "theirs" && waiting.length && !values.versions.is_same && !confirm(texts.sure)) return;
  const sheet = stored.successor || stored;
  /** @type {Tap[]} */
  const taps = (way === "theirs" ? [] : values.versions.ways[way].taps).map((/** @type {Values} */ { is_new, ...tap }) => ({
    ...(is_new ? { time: waiting.length ? waiting[0].time : Date.now() } : waiting.find(({ id }) => id === tap.id)),
    ...tap,
    ...{ id: is_new ? newTapId() : tap.id, terms: sheet.terms, name: nameOf(sheet), refusal: undefined, tried: false },
  }));
  if (sheet !== stored && tapsOf(sheet.key).length && taps.length) return show(sheet.key); // its own come first
  close(byId("versions"));
  if (sheet === stored || taps.length) {
    const copy = taps.length && sheet.lock === "held" ? { ...sheet, lock: "", stamp: "" } : sheet;
    saveTaps(sheet.key, taps, headOf(sheet));
    saveSheet(sheet.key, { copy, stored: undefined, takesOver: taps.length > 0 });
  }
  if (sheet !== stored) {
    saveTaps(key, [], "");
    saveSheet(key, { copy: stored, stored: undefined });
    show(sheet.key);
  }
  poll();
  announce("changed");
}

actions.chooseVersion = (/** @type {HTMLButtonElement} */ { value }) => choose(value);

let isOpening = false;

on("painted", async () => {
  const now = situation();
  if (!now) {
    shownFor = "";
    if (isOpen("versions")) close(byId("versions"));
  } else if (!isOpening && (isOpen("versions") ? now !== compared : shownFor !== watch.key && !openDialogs().length)) {
    isOpening = true;
    if (await openVersions(openUnasked)) shownFor = watch.key;
    isOpening = false;
  }
});
on("settle", () => openVersions(openOver));
