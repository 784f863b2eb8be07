// Asks the rules: of the worker once that is ready, and until then of the server, which runs the same code.

import { announce, on } from "./events.js";
import { settings } from "./page.js";
import { headOf, pageOf, sheetOf, tapsOf } from "./sheets.js";
import { essentials } from "./sync.js";
import { connection, post } from "./wire.js";

const MAX_TRIES = 3;
const RETRY_MS = 10000;
const STUCK_MS = 20000;

/** @typedef {"loading" | "ready" | "none"} State */

/** @type {{state: State}} */
export const engine = { state: "loading" };

/** @type {Worker | null} */
let worker = null;
/** @type {((text: string | null) => void)[]} in the order asked */
const awaited = [];
let tries = 0;
let notBefore = 0;

/** @param {State} state */
function become(state) {
  engine.state = state;
  announce("engine");
  announce("changed");
}

function fail() {
  if (worker) worker.terminate();
  worker = null;
  notBefore = Date.now() + RETRY_MS;
  setTimeout(() => (tries += Number(connection.isUp)), STUCK_MS / 4); // a wifi that went is not the browser's fault
  become(navigator.onLine && connection.isUp ? "none" : "loading");
  awaited.splice(0).forEach((resolve) => resolve(null));
}

/** @param {MessageEvent} message */
function hear({ data }) {
  if (data.failure) {
    console.warn(data.failure);
    fail();
  } else if (data.isReady) {
    become("ready");
  } else {
    /** @type {(text: string) => void} */ (awaited.shift())(data.answer);
  }
}

/** @type {(address: string) => string} */
const inFull = (address) => new URL(address, location.href).href;

export function startEngine() {
  if (worker || tries >= MAX_TRIES || Date.now() < notBefore) return;
  /** @param {string} name */
  const file = (name) => inFull(String(settings.files.find((address) => address.endsWith(`/${name}`))));
  try {
    if (!settings.runtime) throw new Error("This install has no Pyodide");
    worker = new Worker(file("worker.js"), { type: "module" }); // above the floor: there it fails, and the server answers
  } catch {
    tries = MAX_TRIES;
    return become("none");
  }
  worker.onmessage = hear;
  worker.onerror = (event) => {
    event.preventDefault();
    fail();
  };
  worker.postMessage({
    runtime: inFull(settings.runtime),
    library: file("stdlib.zip"),
    archive: file("engine.zip"),
    language: document.documentElement.lang,
  });
}

on("answered", startEngine);

/** @type {(worker: Worker, question: Values) => Promise<Values | null>} */
async function askWorker(worker, question) {
  const stuck = setTimeout(fail, STUCK_MS);
  worker.postMessage({ question: JSON.stringify(question) });
  const text = await new Promise((resolve) => awaited.push(resolve));
  clearTimeout(stuck);
  return JSON.parse(text);
}

/** Waits while the engine is loading, and resolves to whether it is ready. @returns {Promise<boolean>} */
export function whenReady() {
  if (engine.state !== "loading") return Promise.resolve(engine.state === "ready");
  return new Promise((resolve) => on("engine", () => resolve(engine.state === "ready")));
}

/** Asks what no server would answer. Null with no engine. @type {(question: Values) => Promise<Values | null>} */
export const askEngine = async (question) => ((await whenReady()) && worker ? askWorker(worker, question) : null);

/** The taps that follow from a sheet's copy, up to one that the rules have stopped.
 * @type {(key: string, copy: Copy) => Tap[]} */
export function playable(key, copy) {
  const all = tapsOf(key);
  const first = all.findIndex((tap) => tap.after === headOf(copy));
  const taps = first < 0 ? [] : all.slice(first);
  const stopped = taps.findIndex(({ refusal }) => refusal && (refusal.rule || refusal.game));
  return stopped < 0 ? taps : taps.slice(0, stopped);
}

/** Null if neither can answer. `more` may add taps after the sheet's own.
 * @type {(key: string, kind: string, more?: Values) => Promise<Values | null>} */
export async function ask(key, kind, more = {}) {
  const { copy, board, isLocal } = sheetOf(key);
  if (!copy) return null;
  const taps = [...playable(key, copy), ...(more.then || [])].map(essentials);
  const question = { kind, copy: { ...copy, board }, taps, ...more };
  const own = worker && engine.state === "ready" && (await askWorker(worker, question));
  if (own || isLocal || !connection.isUp) return own || null;
  return (await post(`${pageOf(key)}ask/`, question)).answer || null;
}
