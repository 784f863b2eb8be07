// Sounds the hall's screen when a clock reaches its last five minutes, and when time is up.

const button = /** @type {HTMLElement} */ (document.querySelector("[data-sound]"));
/** The pitch of each note, by the phase that a clock has entered. @type {Record<string, number[]>} */
const NOTES = { last: [660, 880], over: [880, 880, 880, 660, 660, 660] };
const NOTE_SECONDS = 0.45;
const PHASES = ["early", "last", "over"];

/** By the moment at which each clock ends, so that a change of slide is no news. @type {Map<string, string>} */
let phases = new Map();
/** @type {AudioContext | null} */
let audio = null;
let isMuted = false;

const isOn = () => audio !== null && audio.state === "running" && !isMuted;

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

document.addEventListener("countdown:tick", () => {
  const clocks = /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll(".hall-clocks [data-seconds]")));
  if (clocks.length && !audio && "AudioContext" in window) audio = new AudioContext();
  button.hidden = !audio;
  button.setAttribute("aria-pressed", String(isOn()));
  button.textContent = String(isOn() ? button.dataset.on : button.dataset.off);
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
  if (!audio && "AudioContext" in window) audio = new AudioContext();
  if (audio) await audio.resume();
  if (target === button) play(NOTES.last.slice(0, 1));
});
