// Starts a judge's scoreboard.

import "./presses.js";
import "./shell.js";
import { open } from "./dialogs.js";
import { startEngine } from "./engine.js";
import { show } from "./matches.js";
import { keysKept, sheetOf } from "./sheets.js";
import { askToPersist, canStore, checkRoom } from "./storage.js";
import { startPolling, startSending, watch } from "./sync.js";

const KEY = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/;
const JUDGES_WAY_IN = /^\/(judge|j)\//;

function showWhatTheAddressNames() {
  const named = KEY.exec(location.hash) || KEY.exec(location.pathname);
  const isForTheList = location.hash === "#matches" || JUDGES_WAY_IN.test(location.pathname);
  show(named ? named[0] : keysKept().filter((key) => sheetOf(key).copy)[0] || "");
  if (isForTheList && watch.key) open("matches");
}

window.addEventListener("hashchange", showWhatTheAddressNames);

checkRoom();
askToPersist();
showWhatTheAddressNames();
startSending();
startPolling();
startEngine();
if (!canStore()) open("ways");
