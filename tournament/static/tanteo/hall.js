// Turns the hall's screen from slide to slide. The server says which one follows.
(() => {
  /** @param {string} selector */
  const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
  const [screen, pause, fullScreen] = ["#screen", "[data-pause]", "[data-full-screen]"].map(find);
  const shown = () => find("[data-slide]").dataset;
  const isPaused = () => pause.getAttribute("aria-pressed") === "true";
  let wanted = shown().slide;
  let asked = wanted;
  let timer = 0;
  let { seconds } = shown();

  // A turn waits for the poll in flight. To abort that would look like a failure, and hide a server that hangs.
  function turn(slide = shown().following) {
    wanted = slide;
    screen.dispatchEvent(new Event("turn"));
    wait();
  }

  function wait() {
    clearTimeout(timer);
    seconds = shown().seconds;
    if (!isPaused()) timer = setTimeout(() => turn(), Number(seconds) * 1000);
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    asked = wanted;
    detail.path += `&slide=${asked}`;
    if (asked !== shown().slide) detail.parameters.rev = "0"; // the revision shown is that of another slide
  });

  document.addEventListener("htmx:afterSwap", () => {
    if (wanted !== asked) return;
    wanted = shown().slide; // the server may have put another in its place
    if (shown().seconds !== seconds) wait(); // a draw's slides are shorter
    if ("isEmpty" in shown() && !isPaused() && shown().following !== wanted) turn();
  });

  // Those who hear the chime look up, and must find the calls.
  document.addEventListener("bell:call", () => {
    if (isPaused() || find("[data-slide]").matches(".is-calls, .is-draw")) return;
    turn(shown().callsSlide);
  });

  pause.addEventListener("click", () => {
    pause.setAttribute("aria-pressed", String(!isPaused()));
    if (isPaused()) wanted = shown().slide; // what the reader sees, and not a turn that is on its way
    wait();
  });
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (isPaused() && asked !== wanted) detail.shouldSwap = false;
  });
  find("[data-turn]").addEventListener("click", (event) => {
    event.preventDefault();
    turn();
  });
  find("[data-shows]").addEventListener("click", (event) => {
    event.preventDefault();
    pause.setAttribute("aria-pressed", "false");
    turn(find("[data-slide]").matches(".is-draw") ? "0" : find("[data-shows]").dataset.shows); // again, to leave it
  });
  fullScreen.addEventListener("click", () => document.documentElement.requestFullscreen());
  pause.hidden = false;
  fullScreen.hidden = !document.fullscreenEnabled;
  wait();
})();
