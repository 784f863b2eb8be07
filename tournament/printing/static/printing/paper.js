"use strict";

document.querySelector("[data-prints-paper]").addEventListener("click", () => window.print());
