// Turns the hall's screen from slide to slide. The server says which one follows.
(() => {
  const screen = document.querySelector("#screen");
  const pause = document.querySelector("[data-pause]");
  const fullScreen = document.querySelector("[data-full-screen]");
  const shown = () => screen.querySelector("[data-slide]").dataset;
  let wanted = shown().slide;
  let timer;

  function turn() {
    wanted = shown().following;
    htmx.trigger(screen, "turn");
    wait();
  }

  function wait() {
    clearTimeout(timer);
    if (pause.getAttribute("aria-pressed") === "false") timer = setTimeout(turn, screen.dataset.seconds * 1000);
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.path += `&slide=${wanted}`;
    if (wanted !== shown().slide) detail.parameters.rev = 0; // the revision shown is that of another slide
  });

  pause.addEventListener("click", () => {
    pause.setAttribute("aria-pressed", pause.getAttribute("aria-pressed") === "false");
    wait();
  });
  document.querySelector("[data-turn]").addEventListener("click", (event) => {
    event.preventDefault();
    turn();
  });
  fullScreen.addEventListener("click", () => document.documentElement.requestFullscreen());
  pause.hidden = false;
  fullScreen.hidden = !document.fullscreenEnabled;
  wait();
})();
