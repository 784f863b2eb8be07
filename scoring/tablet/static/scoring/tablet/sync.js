// Sends each sheet's taps in one batch, and asks for news of the sheet on show. One request is out at a time.

import { announce, on } from "./events.js";
import { editTaps, forgetTournamentOf, heldOf, keysWithTaps, pageOf, receive, saveSheet, sheetOf, tapsOf } from "./sheets.js";
import { post } from "./wire.js";

const RETRY_MS = 1500;
const POLL_MS = 4000;
const LONGEST_WAIT_MS = 999999999;

/** The scoreboard sets these. A page beside it only sends.
 * @type {{key: string, wantsView: () => boolean, shutOut: Refusal | null}} */
export const watch = { key: "", wantsView: () => false, shutOut: null };

let isBusy = false;
let isPollDue = false;
let retry = 0;

/** A tap as the engine and the server read it. @param {Tap} tap */
export function essentials({ id, line, lines, action, target, was, whole_hand, drops_spill, game, seen, label }) {
  return { id, line, lines, action, target, was, whole_hand, drops_spill, game, seen, label };
}

/** Those before the first that was refused. @type {(key: string) => Tap[]} */
export function sendable(key) {
  const taps = sheetOf(key).stored || sheetOf(key).isLocal ? [] : tapsOf(key);
  const refused = taps.findIndex((tap) => tap.refusal);
  return refused < 0 ? taps : taps.slice(0, refused);
}

/** @type {(key: string, ids: string[], changes: (tap: Tap) => Partial<Tap>) => void} */
function mark(key, ids, changes) {
  if (ids.length) editTaps(key, (taps) => taps.forEach((tap) => ids.includes(tap.id) && Object.assign(tap, changes(tap))));
}

/** @param {string} key */
function tryShutOutAgain(key) {
  const stopped = tapsOf(key).filter(({ refusal }) => refusal && (refusal.isShutOut || refusal.code === "stale"));
  mark(key, stopped.map(({ id }) => id), () => ({ refusal: undefined }));
}

/** @type {(key: string, taps: Tap[]) => ReturnType<typeof post>} */
async function send(key, taps) {
  const { begun, takesOver } = sheetOf(key);
  if (begun) {
    const reply = await post("/friendly/begun/", begun);
    if (!reply.answer) return reply;
    saveSheet(key, { begun: undefined });
  }
  /** Its age tells the server whose link was open then. @param {Tap} tap */
  const waited = ({ time }) => Math.max(0, Math.min(Date.now() - time, LONGEST_WAIT_MS));
  const reply = await post(`${pageOf(key)}sync/`, {
    held: heldOf(key),
    taps: taps.map((tap) => ({ ...essentials(tap), after: tap.after, terms: tap.terms, waited: waited(tap) })),
    takes_over: Boolean(takesOver),
    board: sheetOf(key).board || "",
    wants_view: key === watch.key && watch.wantsView(),
  });
  if (reply.answer && takesOver) saveSheet(key, { takesOver: undefined });
  return reply;
}

/** Resolves to whether it got anywhere. @param {string} key */
async function exchange(key) {
  const [taps, held] = [sendable(key), JSON.stringify(heldOf(key))];
  const ids = taps.map(({ id }) => id);
  mark(key, ids, () => ({ tried: true }));
  const { answer, refusal } = await send(key, taps);
  if (key === watch.key && (answer || refusal)) watch.shutOut = refusal && refusal.isShutOut ? refusal : null;
  if (refusal && refusal.code === "no_access") forgetTournamentOf(key);
  if (refusal) mark(key, ids.slice(0, 1), () => ({ refusal }));
  if (!answer || !answer.edition) return Boolean(refusal);
  if (held !== JSON.stringify(heldOf(key))) return true; // another tab has had newer news
  receive(key, /** @type {Update} */ (answer));
  const { stored } = sheetOf(key);
  mark(key, ids, ({ id }) => ({ tried: false, refusal: id === answer.refused && !stored ? answer.refusal : undefined }));
  if (!ids.length) tryShutOutAgain(key);
  announce("answered", { key, ...answer });
  return !sendable(key).some(({ id }) => id === ids[0]);
}

/** @param {Set<string>} failed */
function nextSheet(failed) {
  const waiting = keysWithTaps().find((key) => !failed.has(key) && sendable(key).length);
  if (waiting && waiting !== watch.key) return waiting;
  const wasDue = isPollDue;
  isPollDue = false;
  return waiting || (wasDue && !failed.has(watch.key) && !sheetOf(watch.key).isLocal ? watch.key : "");
}

async function pump() {
  if (isBusy || retry) return;
  isBusy = true;
  const failed = new Set();
  try {
    for (let key = nextSheet(failed); key; key = nextSheet(failed)) {
      if (!(await exchange(key))) failed.add(key);
      announce("changed");
    }
  } finally {
    isBusy = false;
    if (failed.size) retry = window.setTimeout(poll, RETRY_MS);
  }
}

export function poll() {
  clearTimeout(retry);
  retry = 0;
  isPollDue = true;
  pump();
}

export function startPolling() {
  document.addEventListener("visibilitychange", () => document.hidden || poll());
  setInterval(() => document.hidden || poll(), POLL_MS);
}

export function startSending() {
  keysWithTaps().forEach(tryShutOutAgain);
  on("changed", () => setTimeout(pump)); // once the board has been asked for
  window.addEventListener("online", poll);
  poll();
}
