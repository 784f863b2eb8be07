// A form that was refused must not look accepted: its first error is brought into view.

/** Returns a field's or a form's error before any alert that the page would have had anyway. */
function firstError() {
  const wasSent = "answersAForm" in document.body.dataset;
  const kinds = ["[data-message][role=alert]"].concat(wasSent ? ["main form [role=alert]", "main [role=alert]"] : []);
  return kinds.map((kind) => document.querySelector(kind)).find(Boolean);
}

function showFirstError() {
  const error = firstError();
  if (!(error instanceof HTMLElement)) return;
  for (let part = error.parentElement; part; part = part.parentElement) {
    if (part.matches("details")) part.setAttribute("open", "");
  }
  if (!document.querySelector("[autofocus]")) {
    error.tabIndex = -1;
    error.focus();
  }
  const { top, height } = error.getBoundingClientRect();
  window.scrollBy(0, top - Math.max(window.innerHeight - height, 0) / 2);
}

showFirstError();
// By then, pictures above it have taken their room, and the browser has gone to any “#part” of the address.
window.addEventListener("load", () => window.requestAnimationFrame(showFirstError));
