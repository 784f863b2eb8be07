// Polling, for every page that updates by itself.

const CONTROLS = "input:not([type=hidden]), select, option, textarea";

// A morph must not close what the reader opened, nor reset what they chose or typed.
// Old browsers cannot parse idiomorph, and must still run the rest of this file.
if (typeof Idiomorph !== "undefined") {
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) =>
    !(name === "open" || (element.matches(CONTROLS) && ["value", "checked", "selected"].includes(name)));
}

/** @param {HtmxEvent} event */
const isPoll = (event) => event.detail.elt.matches("[hx-trigger*='every']");

let quietUntil = 0; // a server that is behind asks to be polled less

document.addEventListener("htmx:afterRequest", (event) => {
  const seconds = isPoll(event) && Number(event.detail.xhr.getResponseHeader("Retry-After"));
  if (seconds) quietUntil = performance.now() + seconds * 1000;
});

document.addEventListener("htmx:configRequest", (event) => {
  if (!isPoll(event)) return;
  const cause = event.detail.triggeringEvent;
  if (performance.now() < quietUntil && !(cause && cause.type === "turn")) return event.preventDefault();
  // The hall's wifi is better spent on the judges, unless the page is to ring.
  if (document.hidden && !("pollsUnseen" in document.body.dataset)) return event.preventDefault();
  const shown = event.detail.elt.querySelector("[data-revision]");
  if (shown instanceof HTMLElement) event.detail.parameters.rev = shown.dataset.revision;
});

// A poll that was sent on to another page (the login, or a wifi's portal) must not put that page inside this one.
document.addEventListener("htmx:beforeSwap", (event) => {
  if (isPoll(event) && /^\s*<(!doctype|html)/i.test(event.detail.serverResponse)) {
    event.detail.shouldSwap = false;
    event.detail.isError = true;
  }
});

document.addEventListener("htmx:afterRequest", (event) => {
  const reason = event.detail.xhr.getResponseHeader("X-Reason");
  for (const notice of document.querySelectorAll(".stale-notice")) {
    if (!(notice instanceof HTMLElement)) continue;
    if (notice.dataset.unreached === undefined) notice.dataset.unreached = notice.textContent || "";
    const text = reason ? decodeURIComponent(reason) : notice.dataset.unreached;
    if (!event.detail.successful && notice.textContent !== text) notice.textContent = text;
  }
  if (isPoll(event) || reason) document.body.classList.toggle("is-stale", !event.detail.successful);
});

// Back and Reload then ask for the address afresh, rather than end in the browser's question about sending a form again.
if ("answersAForm" in document.body.dataset) history.replaceState(null, "", location.href);

/** @param {SubmitEvent} event */
function postedForm({ target }) {
  return target instanceof HTMLFormElement && target.method === "post" ? target : null;
}

// The server counts a form once anyway, but a second click would make the browser drop the first answer's cookies.
const DOUBLE_CLICK_MS = 700;
const sentAt = new WeakMap();
document.addEventListener("submit", (event) => {
  const form = postedForm(event);
  if (!form) return;
  if (event.timeStamp - sentAt.get(form) < DOUBLE_CLICK_MS) event.preventDefault();
  else sentAt.set(form, event.timeStamp);
});

// A form that takes long shows a bar, which fills if the server can say how far it has got.
const LONG_WORK_MS = 600;
/** @type {HTMLElement | null} */
const working = document.querySelector(".working-notice");
/** @type {SubmitEvent | null} */
let awaited = null;

/** @param {SubmitEvent} submission */
async function showProgress(submission) {
  if (!working || !working.dataset.progress || awaited !== submission || submission.defaultPrevented) return;
  working.hidden = false;
  const { share } = await fetch(working.dataset.progress).then((reply) => reply.json()).catch(() => ({}));
  const bar = working.querySelector("progress");
  if (share && bar) bar.setAttribute("value", share);
  setTimeout(showProgress, LONG_WORK_MS, submission);
}

document.addEventListener("submit", (event) => {
  const form = postedForm(event);
  if (!form || event.defaultPrevented || "downloads" in form.dataset) return;
  awaited = event;
  setTimeout(showProgress, LONG_WORK_MS, event);
});

function hideProgress() {
  awaited = null;
  if (working) working.hidden = true;
}

window.addEventListener("pagehide", hideProgress); // Back may show this page again as it was left
// above the floor: only where there is a Navigation API
if (window.navigation) window.navigation.addEventListener("navigateerror", hideProgress); // the reader pressed Stop

// When an update removes what had the keyboard's focus, the reader goes on from that part of the page, not from its top.
document.addEventListener("htmx:beforeSwap", ({ detail: { elt: part } }) => {
  if (!part.contains(document.activeElement)) return;
  const keepFocus = () => {
    if (document.activeElement !== document.body) return;
    part.tabIndex = -1;
    part.focus({ preventScroll: true }); // above the floor: without it the page may scroll
  };
  part.addEventListener("htmx:afterSettle", keepFocus, { once: true });
});
