// Paints the sheet on show, and says what has and has not reached the server.

import { open } from "./dialogs.js";
import { engine } from "./engine.js";
import { announce, on } from "./events.js";
import { actions, byId, counted, paint, texts, values } from "./page.js";
import { isHeldUp, keysWithTaps, nameOf, pageOf, saveSheet, sheetOf, tapsOf } from "./sheets.js";
import { canStore, persistence, read, write } from "./storage.js";
import { watch } from "./sync.js";
import { enter, next, placeOfRefused, takeOver } from "./taps.js";
import { isExact, viewOf } from "./views.js";
import { connection } from "./wire.js";

const SLOW_MS = 1500;
const REMARK_MS = 6000;

/** Whether the next tap would meet another state than the one shown. */
export let isBehind = false;
let remark = "";
let layout = "";

/** Says something in the prompt, until the next tap. @param {string} text */
export function say(text) {
  remark = text;
  setTimeout(() => remark === text && text && say(""), REMARK_MS);
  announce("changed");
}

/** @type {(tap: Tap) => boolean} */
const isSlow = (tap) => Date.now() - tap.time > SLOW_MS;

const heldUpElsewhere = () => keysWithTaps().some((key) => key !== watch.key && isHeldUp(key));

/** @type {(taps: Tap[], isStopped: boolean) => Values} */
function statusOf(taps, isStopped) {
  const others = keysWithTaps().filter((key) => key !== watch.key);
  const elsewhere = others.reduce((count, key) => count + tapsOf(key).length, 0);
  const unsent = counted(texts.unsent, taps.length);
  const [state, label] = isStopped ? ["stopped", taps.length ? `${texts.stopped}: ${unsent}` : texts.stopped]
    : heldUpElsewhere() ? ["stopped", texts.otherStopped]
    : taps.length && (!connection.isUp || taps.some(isSlow)) ? ["unsent", unsent]
    : taps.length ? ["sending", texts.sending]
    : elsewhere ? ["unsent", counted(texts.elsewhere, elsewhere)]
    : !connection.isUp ? ["unsent", texts.offline]
    : watch.shutOut ? ["stopped", texts.stopped]
    : viewOf(watch.key) ? ["sent", texts.sent]
    : ["sending", texts.sending];
  const isAtRisk = !persistence.isGranted && state !== "sending" && taps.length + elsewhere > 0;
  const way = !canStore() ? texts.noStorage
    : !connection.answers && !values.can_reload ? (isAtRisk ? texts.noReloadOrClose : texts.noReload)
    : isAtRisk ? texts.noClose
    : engine.state === "ready" ? texts.byItself
    : texts.byServer;
  return { state, label, way };
}

/** @type {(view: Values, state: {isApart: boolean, isStopped: boolean, isBlind: boolean}) => Values} */
function promptOf(view, { isApart, isStopped, isBlind }) {
  const trouble = remark || connection.trouble || (isBlind && (isBehind || engine.state === "none") ? view.offline_advice : "");
  if (next.goes === "before") return { is_inserting: true, style: "is-news" };
  if (isApart || isStopped) return { [isApart ? "is_apart" : "is_stopped"]: true, style: "is-stopped" };
  if (!remark && heldUpElsewhere()) return { is_stopped_elsewhere: true, style: "is-stopped" };
  return trouble ? { trouble, style: "is-news" } : { is_of_play: true, style: view.is_news ? "is-news" : "" };
}

/** While the board is behind the taps, only buttons that need no knowledge of the state can be trusted.
 * @type {(state: {isLocked: boolean, isBlind: boolean, hasTaps: boolean}) => void} */
function enableButtons({ isLocked, isBlind, hasTaps }) {
  for (const button of document.querySelectorAll("button[data-live]")) {
    const { id, dataset } = /** @type {HTMLButtonElement} */ (button);
    const isUnknown = isBlind && (isBehind || dataset.offline === "false");
    const isLive = (id === "undo" && hasTaps) || dataset[isUnknown ? "offline" : "live"] === "true";
    button.toggleAttribute("disabled", isLocked || !isLive);
  }
}

/** The figures are sized by their card, which old browsers cannot do in CSS. */
function measureCards() {
  const card = byId("score-A");
  const now = card && [innerWidth, innerHeight, values.view.rows, values.view.is_simple, values.switches.length].join();
  if (!card || now === layout) return;
  layout = now;
  byId("board").style.setProperty("--card-width", `${card.clientWidth / 100}px`);
  byId("board").style.setProperty("--card-height", `${card.clientHeight / 100}px`);
}

function render() {
  const { key } = watch;
  const [{ copy, stored, isLocal }, taps] = [sheetOf(key), tapsOf(key)];
  const view = copy ? viewOf(key) : null;
  const unshown = taps.filter(({ id }) => !view || !view.taps.includes(id));
  const isApart = Boolean(stored);
  const isStopped = placeOfRefused(taps) >= 0;
  const isRuledOut = next.goes === "last" && unshown.some((tap) => tap.refusal);
  const isCutOff = engine.state !== "ready" && (Boolean(isLocal) || !connection.isUp);
  isBehind = isRuledOut || !isExact(key, view);
  const isBlind = isRuledOut || isCutOff || (isBehind && engine.state !== "ready" && unshown.some(isSlow));
  const isSwapped = Boolean(read(`swapped.${key}`));
  const status = statusOf(taps, isApart || isStopped);
  const games = view ? view.halves.map((/** @type {Values} */ { half }) => half.games) : [];
  Object.assign(values, {
    copy,
    view,
    status,
    page: pageOf(key),
    games: copy && view ? { [copy.game]: true } : {},
    is_swapped: isSwapped,
    games_as_seated: (isSwapped ? games.reverse() : games).join("-"),
    prompt: view && promptOf(view, { isApart, isStopped, isBlind }),
    queued: (isBlind || next.goes !== "last" ? unshown : []).reverse(),
    can_agree: copy && view && copy.agreement && !copy.lock && !view.has_play && !unshown.length,
    tell: copy && !taps.length && copy.tell, // its text is of the result that the server has
    is_stranded: taps.length > 0 && status.state !== "sending",
    shut_out: taps.length ? null : watch.shutOut,
    waiting: !key ? texts.noSheet : watch.shutOut ? watch.shutOut.message 
      : !connection.isUp && (!copy || engine.state === "none") ? texts.notHere : texts.opening,
    engine: engine.state,
    is_ready: engine.state === "ready",
    is_loading: engine.state === "loading",
    can_store: canStore(),
    is_persistent: persistence.isGranted,
  });
  announce("painting");
  paint();
  const { classList } = document.body;
  classList.toggle("is-swapped", isSwapped);
  classList.toggle("is-simple", Boolean(view && view.is_simple));
  classList.toggle("is-ahead", isBlind && isBehind);
  classList.toggle("has-game-won", Boolean(view && view.announcement.game_won));
  enableButtons({ isLocked: Boolean((copy && copy.lock) || values.shut_out), isBlind, hasTaps: unshown.length > 0 });
  measureCards();
  document.title = copy ? `${nameOf(copy)} · Tanteo` : "Tanteo";
  announce("painted");
}

Object.assign(actions, {
  takeOver,
  explain: () => (isHeldUp(watch.key) || sheetOf(watch.key).stored ? announce("settle") : open(keysWithTaps().some((key) => key !== watch.key) ? "matches" : "ways")),
  settle: () => (values.prompt.is_stopped_elsewhere ? open("matches") : announce("settle")),
  showWarnings: () => open("discipline"),
  changeBoard() {
    saveSheet(watch.key, { board: values.view.is_simple ? "full" : "simple" });
    announce("changed");
  },
  swapSides() {
    write(`swapped.${watch.key}`, read(`swapped.${watch.key}`) ? null : 1);
    announce("changed");
  },
});

/** 0.2.0 kept the seating in the browser. It goes on the sheet, once. */
function enterOldSeating() {
  const { copy, view } = values;
  if (!sheetOf(watch.key).isTurned || !view || !isExact(watch.key, view) || copy.lock) return;
  const button = view.menu.find((/** @type {Values} */ { line }) => line === "asientos B al-reves");
  saveSheet(watch.key, { isTurned: undefined });
  if (button && !view.is_over) enter({ line: button.line, label: button.label });
}

on("painted", enterOldSeating);
on("changed", render);
on("tapped", () => {
  remark = "";
  setTimeout(render, SLOW_MS + 50);
});
window.addEventListener("resize", render);
