// Runs the clocks on a page, by the server's time and with no request of its own.
//
//   data-seconds, data-ends-at   a match's time: it counts down to that moment, or stands at those seconds
//   data-since, data-grace       the wait for a pair: it counts up, against a grace in minutes
//
// Each writes in its `[data-reading]`. The server's time is the Date of the replies that the page gets anyway.

const TICK_MS = 250;
const LAST_MINUTES_SECONDS = 300;
const HALF_A_SECOND_MS = 500; // a Date header drops the fraction
const TOLERANCE_MS = 1500; // a smaller change would only make the seconds stutter
const STORED_AS = "tanteo.server-ahead";

/** @returns {number | null} */
function storedOffset() {
  try {
    const stored = localStorage.getItem(STORED_AS);
    return stored === null ? null : Number(stored);
  } catch {
    return null;
  }
}

const drawnAt = document.querySelector("[data-server-time]");
let saved = storedOffset();
/** How far the server's clock is ahead of this device's. A tablet that opens with no connection has it stored. */
let offset = drawnAt ? Number(drawnAt.getAttribute("data-server-time")) - Date.now() : saved || 0;
let last = { wall: Date.now(), steady: performance.now(), wasHidden: document.hidden };

/** Makes up for a change to the device's clock. A leap forwards while the page was hidden is taken for sleep. */
function followTheDevice() {
  const now = { wall: Date.now(), steady: performance.now(), wasHidden: document.hidden };
  const leap = now.wall - last.wall - (now.steady - last.steady);
  if (leap < -TOLERANCE_MS || (leap > TOLERANCE_MS && !last.wasHidden && !now.wasHidden)) offset -= leap;
  last = now;
}

function save() {
  if (saved === offset) return;
  saved = offset;
  try {
    localStorage.setItem(STORED_AS, String(offset));
  } catch {
    // It then holds until the page is closed.
  }
}

/** @param {number} seconds */
const asMinutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @type {(clock: HTMLElement, now: number) => {seconds: number, phase: string}} */
function readingOf({ dataset }, now) {
  if (dataset.since) {
    const seconds = Math.max(0, Math.floor((now - Number(dataset.since)) / 1000));
    return { seconds, phase: now >= Number(dataset.since) + Number(dataset.grace) * 60000 ? "over" : "early" };
  }
  const left = dataset.endsAt ? Math.ceil((Number(dataset.endsAt) - now) / 1000) : Infinity;
  const seconds = Math.max(0, Math.min(left, Number(dataset.seconds)));
  return { seconds, phase: !seconds ? "over" : dataset.endsAt && seconds <= LAST_MINUTES_SECONDS ? "last" : "early" };
}

function tick() {
  followTheDevice();
  const readings = document.querySelectorAll("[data-seconds] > [data-reading], [data-since] > [data-reading]");
  if (!readings.length) return;
  for (const reading of readings) {
    const clock = /** @type {HTMLElement} */ (reading.parentElement);
    const { seconds, phase } = readingOf(clock, Date.now() + offset);
    if (reading.textContent !== asMinutes(seconds)) reading.textContent = asMinutes(seconds);
    if (clock.dataset.phase !== phase) clock.dataset.phase = phase;
  }
  save();
  document.dispatchEvent(new Event("countdown:tick"));
}

/** @param {Event} event */
function takeTheServersTime(event) {
  const date = Date.parse(/** @type {CustomEvent} */ (event).detail.xhr.getResponseHeader("Date"));
  followTheDevice();
  const found = date + HALF_A_SECOND_MS - Date.now();
  if (Math.abs(found - offset) > TOLERANCE_MS) offset = found;
  tick();
}

for (const name of ["htmx:afterRequest", "tablet:replied"]) document.addEventListener(name, takeTheServersTime);
for (const name of ["htmx:afterSwap", "tablet:painted", "visibilitychange"]) document.addEventListener(name, tick);
setInterval(tick, TICK_MS);
tick();
