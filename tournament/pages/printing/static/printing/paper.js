"use strict";

document.querySelector("[data-prints-paper]").addEventListener("click", () => window.print());

// A poster's details get smaller until it is one sheet.
for (const poster of document.querySelectorAll(".event-poster")) {
  const spills = () => poster.lastElementChild.getBoundingClientRect().bottom > poster.getBoundingClientRect().bottom - 30;
  for (let scale = 1; scale > 0.3 && spills(); scale -= 0.04) poster.style.setProperty("--fit", String(scale));
}
