// The scorekeeper: the judge's scoreboard for a game among friends, with no server. This starts it, as main.js does
// a tablet, and shows here what a tablet has on other pages.

import "./presses.js";
import { say } from "./board.js";
import { open, openOver } from "./dialogs.js";
import { ask, engine, whenReady } from "./engine.js";
import { on } from "./events.js";
import { show } from "./matches.js";
import { actions, byId, counted, paint, settings, texts, values } from "./page.js";
import { beginGame } from "./scorekeeper-matches.js";
import { download, install } from "./scorekeeper-offline.js";
import { refreshTables } from "./scorekeeper-table.js";
import { sheetOf } from "./sheets.js";
import { askToPersist, canStore, checkRoom, read, write } from "./storage.js";
import { startPolling, startSending, watch } from "./sync.js";

Object.assign(texts, byId("scorekeeper-texts").dataset);
Object.assign(texts, { noPreview: texts.tapsWait, noAnswer: texts.notReady });

/** A folder's host cannot choose a language, so its index does. Returns the page to go to, if it is another. */
function pageInTheReadersLanguage() {
  const { is_index, is_a_site, languages } = settings.scorekeeper;
  const spoken = is_a_site ? [] : navigator.languages.map((code) => code.split("-")[0]);
  const wanted = [read("language"), ...spoken].find((code) => languages.includes(code));
  return is_index && wanted && wanted !== document.documentElement.lang ? `${wanted}.html${location.hash}` : "";
}

/** @param {string} rule */
async function showRules(rule) {
  const rulebook = (await whenReady()) && (await ask(watch.key, "rulebook"));
  if (!rulebook) return say(texts.notReady);
  values.rulebook = rulebook;
  paint();
  openOver("rulebook");
  for (const part of Array.from(byId("rulebook").querySelectorAll("[data-rule]"))) {
    if (part.classList.toggle("is-cited", part.getAttribute("data-rule") === rule)) part.scrollIntoView(false);
  }
}

function describe() {
  const { percent, hasFailed } = download;
  const isReady = engine.state === "ready";
  const has_failed = !isReady && percent === null && (hasFailed || engine.state === "none");
  const way = !canStore() ? texts.noStorage
    : percent !== null ? `${counted(texts.downloading, percent)}%`
    : has_failed ? texts.failed
    : !isReady ? texts.starting
    : values.can_reload ? texts.byItself
    : texts.noReload;
  Object.assign(values, { has_failed, is_downloading: percent !== null, progress: percent, can_agree: false });
  if (watch.key && !sheetOf(watch.key).isLocal) return;
  values.status = canStore() && !has_failed ? { state: "sent", label: texts.saved, way } : { state: "stopped", label: way };
  values.status.way = values.status.way || (watch.key ? "" : way);
  values.is_stranded = false;
  if (!isReady && values.prompt && values.prompt.trouble === values.view.offline_advice) {
    values.prompt.trouble = has_failed ? texts.failed : texts.tapsWait;
  }
}

/** @type {WakeLockSentinel | null} */
let wakeLock = null;

/** The browser lets go of it whenever the page is hidden. */
async function keepAwakeDuringAMatch() {
  if (wakeLock) wakeLock.release(); // above the floor: there it is null
  const locks = watch.key && !document.hidden && navigator.wakeLock; // above the floor: there the screen sleeps
  wakeLock = locks ? await locks.request("screen").catch(() => null) : null; // above the floor: it was checked
}

function showWhatTheAddressNames() {
  const named = location.hash.slice(1);
  if (settings.games.includes(named)) return beginGame(named);
  const { outcome } = sheetOf(read("open"));
  const key = named || (outcome && outcome.isOver ? "" : read("open"));
  show(sheetOf(key).copy ? key : "");
}

function start() {
  // Its links lead nowhere but to the rules, or back to the first screen.
  window.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link) return;
    event.preventDefault();
    event.stopPropagation();
    if (link.target) showRules(link.href.split("#rule-")[1]);
    else show("");
  }, true);
  window.addEventListener("hashchange", () => (location.hash ? showWhatTheAddressNames() : show("")));
  document.addEventListener("visibilitychange", keepAwakeDuringAMatch);
  on("painting", describe);
  on("shown", () => {
    write("open", watch.key);
    // One more step in the history, and only one, so that Back leaves the match and not the scorekeeper.
    if (watch.key && !location.hash && !history.state) history.pushState("match", "", `#${watch.key}`);
    else history.replaceState(history.state, "", watch.key ? `#${watch.key}` : location.pathname);
    keepAwakeDuringAMatch();
  });
  checkRoom();
  askToPersist();
  showWhatTheAddressNames();
  startSending();
  startPolling();
  install();
  refreshTables();
  if (!canStore()) open("ways");
}

actions.chooseLanguage = (/** @type {HTMLButtonElement} */ { value }) => {
  write("language", value);
  location.replace(`${value}.html`);
};

if (pageInTheReadersLanguage()) location.replace(pageInTheReadersLanguage());
else start();
