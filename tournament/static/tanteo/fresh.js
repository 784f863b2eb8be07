// What a public page asks for when it updates, and when Back brings it up as it was left.

// A large bracket opens on a sector in play. Naming it keeps it there when play moves to another.
// It captures, so as to come before live.js: the server shares only the polls that end in their revision.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const shown = [...detail.elt.querySelectorAll("[data-part]")].map((part) => part.getAttribute("data-part"));
  if (shown.length) detail.parameters.shown = shown.join(",");
}, { capture: true });

function catchUp() {
  const parts = document.querySelectorAll("main [hx-trigger*='every']");
  for (const source of parts) htmx.ajax("GET", source.getAttribute("hx-get") ?? "", { source });
  if (!parts.length) location.reload();
}

window.addEventListener("pageshow", (event) => {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // Until this event is over, the browser answers from its cache whatever the page asks.
  if (event.persisted || visit?.type === "back_forward") setTimeout(catchUp);
});
