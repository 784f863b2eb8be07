// Small conveniences on the organizer's forms. Each form is also right without them.

function showWhatApplies() {
  for (const part of document.querySelectorAll("[data-shown-when]")) {
    const chosen = part.closest("form").elements[part.dataset.shownWhen]?.value;
    part.hidden = Boolean(chosen) && !part.dataset.is.split(" ").includes(chosen) && !part.querySelector(".field-error");
  }
}

function followPreset(radio) {
  const values = JSON.parse(radio.closest("[data-presets]").dataset.presets)[radio.value];
  for (const [name, value] of Object.entries(values)) radio.form.elements[name].value = value;
}

function guessZone() {
  const select = document.querySelector("[data-guess-zone] select");
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const isAPlace = zone && zone.includes("/") && !zone.startsWith("Etc/"); // a private browser says UTC
  if (select && isAPlace && [...select.options].some((option) => option.value === zone)) select.value = zone;
}

document.addEventListener("change", (event) => {
  if (event.target.name === "preset") followPreset(event.target);
  showWhatApplies();
});

// A tick that the server did not store must not look stored.
document.addEventListener("htmx:afterRequest", (event) => {
  const form = event.detail.elt;
  if (!form.matches("[data-tick]")) return;
  const stored = event.detail.xhr.status === 204;
  if (!stored) form.elements.on.checked = !form.elements.on.checked;
  document.body.classList.toggle("is-stale", !stored);
});

// Typing results: Enter goes to the next match, and saves from the last.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-result]")) return;
  const boxes = [...document.querySelectorAll("[data-result]")];
  const next = boxes[boxes.indexOf(event.target) + 1];
  if (next && !event.ctrlKey) {
    event.preventDefault();
    next.focus();
  }
});

// A column pasted from a spreadsheet fills the boxes downwards. An empty cell, or a dash, skips a box.
document.addEventListener("paste", (event) => {
  if (!event.target.matches?.("[data-result]")) return;
  const lines = event.clipboardData.getData("text").replace(/\r?\n$/, "").split(/\r?\n/);
  if (lines.length < 2 && !lines[0].includes("\t")) return;
  event.preventDefault();
  const results = lines.map((line) => line.trim().replace(/^[-–—\t]+$/, "").replace(/(^|\t)(\d+)\t(\d+)(?=\t|$)/g, "$1$2-$3").replaceAll("\t", " "));
  const all = [...document.querySelectorAll("[data-result]")];
  const boxes = all.slice(all.indexOf(event.target));
  // A longer column is probably a whole season's, whose first rows are of matches that have no box now.
  const fits = results.every((result, place) => !result || boxes[place]);
  document.querySelector("[data-not-pasted]").hidden = fits;
  if (!fits) return;
  for (const [place, box] of boxes.entries()) {
    if (!results[place]) continue;
    box.value = results[place];
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

// Another button on the page must not throw away what was typed and not saved.
const unsaved = new Set();
document.addEventListener("input", ({ target }) => target.form?.matches("[data-guards-typing]") && unsaved.add(target.form));
document.addEventListener("submit", ({ target }) => unsaved.delete(target));
window.addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

// A list is stored only after its preview, and Reload or Back there would lose it. The tab keeps it until then.
function keepUntilStored(box) {
  const key = `tanteo-typed-${location.pathname}`;
  const keep = () => sessionStorage.setItem(key, box.value);
  box.value ||= sessionStorage.getItem(key) ?? "";
  keep();
  box.addEventListener("input", keep);
  box.form.addEventListener("submit", ({ submitter }) => submitter?.name === box.dataset.keptUntil && sessionStorage.removeItem(key));
}

showWhatApplies();
guessZone();
document.querySelectorAll("[data-kept-until]").forEach(keepUntilStored);
