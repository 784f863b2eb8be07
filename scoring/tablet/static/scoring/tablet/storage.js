// The browser's storage, as JSON. What it will not take is kept in memory, for as long as the tab lives.

import { announce } from "./events.js";

const PREFIX = `${document.documentElement.dataset.storage || "tanteo"}.`; // a scorekeeper's matches are not a judge's
const ROOM_FOR_A_MATCH = 200000; // characters

/** @type {Map<string, string | null>} */
const unstored = new Map();
/** @type {Map<string, {text: string, value: unknown}>} a long log is read many times for each tap */
const parsed = new Map();

/** @type {<T>(action: (storage: Storage) => T, fallback: T) => T} */
function tried(action, fallback) {
  try {
    return action(localStorage);
  } catch {
    return fallback;
  }
}

/** @type {(name: string, text: string | null) => boolean} */
function store(name, text) {
  return tried((storage) => {
    if (text === null) storage.removeItem(PREFIX + name);
    else storage.setItem(PREFIX + name, text);
    return true;
  }, false);
}

/** It is shared with other readers, so it must not be changed. @type {(name: string) => any} */
export function read(name) {
  const text = unstored.has(name) ? unstored.get(name) : tried((storage) => storage.getItem(PREFIX + name), null);
  const known = parsed.get(name);
  if (!text) return null;
  if (known && known.text === text) return known.value;
  try {
    const value = JSON.parse(text);
    parsed.set(name, { text, value });
    return value;
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} null removes it */
export function write(name, value) {
  const text = value === null ? null : JSON.stringify(value);
  if (text === null) parsed.delete(name);
  else parsed.set(name, { text, value });
  if (store(name, text)) unstored.delete(name);
  else unstored.set(name, text);
}

/** @type {(kind: string) => string[]} the rest of each name that begins so */
export function namesOf(kind) {
  const stored = tried((storage) => Object.keys(storage), []).filter((name) => name.startsWith(PREFIX));
  const names = new Set([...stored.map((name) => name.slice(PREFIX.length)), ...unstored.keys()]);
  return [...names].filter((name) => name.startsWith(`${kind}.`)).map((name) => name.slice(kind.length + 1));
}

let hasRoom = false;

export function checkRoom() {
  hasRoom = store("probe", "x".repeat(ROOM_FOR_A_MATCH));
  store("probe", null);
}

/** Without this promise a private tab forgets all when it closes, and Safari after seven days unused. */
export const persistence = { isGranted: false };

/** Plain http has no way to ask. */
export async function askToPersist() {
  const manager = navigator.storage; // above the floor: it is checked first
  if (!manager || !manager.persist) return; // above the floor: this is the check
  persistence.isGranted = await manager.persist().catch(() => false); // above the floor: it was checked
  announce("changed");
}

export const canStore = () => hasRoom && unstored.size === 0;

/** @type {(name: string) => boolean} */
export const isOnlyInMemory = (name) => Boolean(unstored.get(name));

window.addEventListener("storage", () => announce("changed")); // another tab
