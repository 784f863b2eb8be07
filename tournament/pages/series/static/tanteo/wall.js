// The buttons of the roll of honour.
document.querySelector("[data-prints]")?.addEventListener("click", () => window.print());
document.querySelector("[data-full-screen]")?.addEventListener("click", () => {
  document.querySelector(".wall")?.requestFullscreen();
});
