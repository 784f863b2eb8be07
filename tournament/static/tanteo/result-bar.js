// Nothing that scores may move under the finger. So a result is sent without leaving the page, and its answer covers
// its buttons. Other matches come only by a press in the bar, which stays where it is.
(() => {
  const bar = /** @type {HTMLElement} */ (document.querySelector("#result-bar"));
  const [caption, undo] = bar.querySelectorAll("p, [data-undo]");
  const onwards = /** @type {HTMLButtonElement} */ (bar.querySelector("[data-onwards]"));
  const noUndo = undo.innerHTML;
  const scoring = () => [...document.querySelectorAll("[data-scores]")];
  const topOf = (/** @type {Element} */ element) => element.getBoundingClientRect().top;
  const parsed = (/** @type {string} */ html) => new DOMParser().parseFromString(html, "text/html");
  const padsIn = (/** @type {ParentNode} */ part) =>
    [...part.querySelectorAll(".pad")].map((pad) => pad.getAttribute("data-scores")).join();
  /** @type {Map<Element, number>} */
  let tops = new Map();
  let isHeld = false;

  /** @param {string} text */
  function hold(text) {
    isHeld = true;
    onwards.disabled = false;
    caption.textContent = text;
  }

  /**
   * Returns the page that answers a post, or null if there is no such answer.
   * @param {string} address
   * @param {FormData} body
   */
  async function answerTo(address, body) {
    try {
      const reply = await fetch(address, { method: "POST", body });
      return reply.ok ? parsed(await reply.text()) : null;
    } catch {
      return null;
    }
  }

  /**
   * @param {Element} part
   * @param {HTMLFormElement} form
   * @param {HTMLButtonElement} button
   */
  async function send(part, form, button) {
    const body = new FormData(form);
    if (button.name) body.set(button.name, button.value);
    for (const box of form.querySelectorAll("input[name^='result-']")) {
      if (box.closest("li") !== part.closest("li")) body.delete(box.getAttribute("name") || ""); // it stays typed
    }
    body.set("next", bar.dataset.here || "");
    for (const each of part.querySelectorAll("button")) each.disabled = true;
    const cover = part.appendChild(document.createElement("div"));
    cover.className = "notice answer";
    cover.setAttribute("role", "status");
    cover.textContent = bar.dataset.sending || "";
    hold(cover.textContent);
    undo.innerHTML = noUndo;

    const page = await answerTo(part.getAttribute("data-address") || form.action, body);
    const said = page ? [...page.querySelectorAll("[data-message], .just-saved p, .just-saved a")] : [];
    const undoing = page && page.querySelector(".just-saved form");
    cover.classList.toggle("error", !said.length || said.some((each) => each.matches(".error")));
    for (const each of said.filter((each) => each.matches("[data-message]"))) each.className = "";
    cover.replaceChildren(...(said.length ? said : [bar.dataset.unanswered || ""]));
    undo.innerHTML = noUndo;
    if (undoing) undo.replaceChildren(undoing);
    hold((cover.querySelector("[data-result-line]") || cover).textContent || "");
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement)) return;
    const part = button.closest("[data-scores]");
    if (!part) return;
    event.preventDefault();
    event.stopPropagation(); // the page stays, with whatever is typed in it
    send(part, form, button);
  }, { capture: true });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const pads = padsIn(detail.elt);
    if (!isHeld && pads && detail.shouldSwap && pads !== padsIn(parsed(detail.serverResponse))) hold(bar.dataset.changed || "");
    if (isHeld) detail.shouldSwap = false;
    tops = new Map(scoring().filter((each) => topOf(each) > -each.clientHeight && topOf(each) < innerHeight).map((each) => [each, topOf(each)]));
  });

  // What lies above the buttons may have grown. The page follows the first, and any that has still moved waits a moment.
  document.addEventListener("htmx:afterSwap", () => {
    const kept = [...tops].filter(([each]) => each.isConnected);
    if (kept.length) scrollBy({ top: topOf(kept[0][0]) - kept[0][1], behavior: "instant" });
    for (const [each, top] of kept) {
      if (Math.abs(topOf(each) - top) > 1) each.animate({ pointerEvents: ["none", "none"] }, 1500);
    }
    if (scoring().length) bar.hidden = false;
  });

  onwards.addEventListener("click", () => location.reload());
  onwards.disabled = true; // a reload may have kept it as it was
  bar.hidden = !scoring().length;
})();
