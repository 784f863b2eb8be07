// Sounds the hall's screen for a call and for a clock's last minutes and its end, and rings a pair's page for its call.
// It uses nothing that needs https.

const button = /** @type {HTMLElement} */ (document.querySelector("[data-sound]"));
const isAPairs = "rings" in button.dataset;
/** The pitch of each note, by the phase that a clock has entered or the kind of call. @type {Record<string, number[]>} */
const NOTES = {
  last: [660, 880],
  over: [880, 880, 880, 660, 660, 660],
  chime: [523, 659, 784],
  ring: [988, 784, 988, 784, 988, 784, 988, 784],
};
const NOTE_SECONDS = 0.45;
const BUZZES = [600, 300, 600, 300, 600];
const PHASES = ["early", "last", "over"];
const usualTitle = document.title;

const marked = () => /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll("[data-calls]")));
const callsShown = () => marked().flatMap(({ dataset }) => String(dataset.calls).split(" ")).filter(Boolean);

/** By the moment at which each clock ends, so that a change of slide is no news. @type {Map<string, string>} */
let phases = new Map();
let calls = callsShown();
/** @type {AudioContext | null} */
let audio = null;
let isMuted = isAPairs; // a phone stays quiet until it is asked

const canSound = () => audio !== null && audio.state === "running";
const isOn = () => !isMuted && (isAPairs || canSound());

/** @param {number[]} notes */
function play(notes) {
  if (!audio || !isOn()) return;
  for (const [place, pitch] of notes.entries()) {
    const [tone, start] = [audio.createOscillator(), audio.currentTime + place * NOTE_SECONDS];
    tone.type = "triangle";
    tone.frequency.value = pitch;
    tone.connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.8 * NOTE_SECONDS);
  }
}

/** @param {number[]} pattern */
function buzz(pattern) {
  // above the floor: an iPhone only rings
  if (isAPairs && isOn() && navigator.vibrate) navigator.vibrate(pattern);
}

function show() {
  button.hidden = false;
  button.setAttribute("aria-pressed", String(isOn()));
  button.textContent = String(isOn() ? button.dataset.on : button.dataset.off);
  if (!isAPairs) return;
  const [call] = marked();
  document.title = isOn() && call ? `🔔 ${call.dataset.title}` : usualTitle;
  document.body.toggleAttribute("data-polls-unseen", isOn());
}

function openAudio() {
  if (!audio && "AudioContext" in window) audio = new AudioContext();
}

document.addEventListener("htmx:afterSwap", () => {
  const before = calls;
  calls = callsShown();
  show();
  if (calls.every((call) => before.includes(call))) return;
  if (audio && !isMuted && isAPairs) audio.resume(); // a phone suspends it behind another app
  play(isAPairs ? NOTES.ring : NOTES.chime);
  buzz(BUZZES);
  if (isOn()) document.dispatchEvent(new Event("bell:call"));
});

document.addEventListener("countdown:tick", () => {
  const clocks = /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll(".hall-clocks [data-seconds]")));
  if (clocks.length) openAudio(); // a kiosk's browser may allow it with no press
  show();
  const before = phases;
  phases = new Map(clocks.map(({ dataset }) => [String(dataset.endsAt), String(dataset.phase)]));
  phases.delete(""); // those that stand still
  const hasMovedOn = (/** @type {[string, string]} */ [end, phase]) =>
    before.has(end) && PHASES.indexOf(phase) > PHASES.indexOf(String(before.get(end)));
  const entered = Array.from(phases).filter(hasMovedOn).map(([, phase]) => phase);
  if (entered.length) play(NOTES[entered.includes("over") ? "over" : "last"]);
});

// A browser plays nothing until somebody has pressed something on the page.
document.addEventListener("click", async ({ target }) => {
  if (target === button) isMuted = isOn();
  if (isMuted) return show();
  openAudio();
  if (target === button) buzz(BUZZES.slice(0, 1));
  show();
  if (audio) await audio.resume();
  if (target === button) play(NOTES.last.slice(0, 1));
  show();
});

show();
