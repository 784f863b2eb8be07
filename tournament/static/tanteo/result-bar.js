// Nothing that scores may move under the finger. So a result is sent without leaving the page, and its answer covers
// its buttons. Other matches come by a press in the bar, which stays where it is, or once the page is left alone.
(() => {
  /** @typedef {{match?: string | null, isUnasked?: boolean}} Leaving */
  const RETRY_MS = 2000;
  const PATIENCE_MS = 8000;
  const LEFT_ALONE_MS = 30000;
  const DEAF = { pointerEvents: ["none", "none"], opacity: [0.5, 0.5] };
  const bar = /** @type {HTMLElement} */ (document.querySelector("#result-bar"));
  const [caption, undo] = bar.querySelectorAll("p, [data-undo]");
  const onwards = /** @type {HTMLButtonElement} */ (bar.querySelector("[data-onwards]"));
  const noUndo = undo.innerHTML;
  const words = /** @type {Record<string, string>} */ (bar.dataset);
  const placeKey = `tanteo-place-${location.pathname}`;
  const scoring = () => [...document.querySelectorAll("[data-scores]")];
  const cards = () => [...document.querySelectorAll("[data-place]")];
  const topOf = (/** @type {Element} */ element) => element.getBoundingClientRect().top;
  const isInView = (/** @type {Element} */ element) => topOf(element) > -element.clientHeight && topOf(element) < innerHeight;
  const textOf = (/** @type {Element | null} */ element) => (element && element.textContent || "").trim();
  const parsed = (/** @type {string} */ html) => new DOMParser().parseFromString(html, "text/html");
  const padsIn = (/** @type {ParentNode} */ part) =>
    [...part.querySelectorAll(".pad")].map((pad) => pad.getAttribute("data-scores")).join();
  /** @type {Map<Element, number>} */
  let tops = new Map();
  /** @type {Element | null} */
  let lastCover = null;
  let isHeld = false;
  let unanswered = 0;
  let touchedAt = 0;

  /** @param {string} text */
  function hold(text) {
    isHeld = true;
    touchedAt = Date.now();
    bar.classList.add("is-held");
    onwards.disabled = unanswered > 0;
    onwards.classList.toggle("primary", !unanswered);
    caption.textContent = text;
  }

  /** Gives the bar the Undo that a page offers, if it offers one. */
  function offerUndo(/** @type {ParentNode | null} */ page) {
    const form = page && page.querySelector(".just-saved form");
    undo.innerHTML = form ? form.outerHTML : noUndo;
  }

  /** Returns the reply, or null if the server is out of reach or has not finished. */
  async function replyTo(/** @type {string} */ address, /** @type {RequestInit} */ request) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PATIENCE_MS);
    try {
      const reply = await fetch(address, { ...request, signal: patience.signal });
      return reply.status >= 500 || reply.status === 202 ? null : { url: new URL(reply.url), html: await reply.text() };
    } catch {
      return null;
    }
  }

  /**
   * Sends a tap until it is answered. That is safe: a form counts once, and says what its sender saw.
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
    body.set("next", words.here);
    for (const each of part.querySelectorAll("button")) each.disabled = true;
    const about = button.closest("[data-about]");
    const tapped = `${about ? about.getAttribute("data-about") : ""}: ${textOf(button)}`;
    const cover = part.appendChild(document.createElement("div"));
    cover.className = "notice answer warning";
    cover.setAttribute("role", "status");
    unanswered += 1;
    offerUndo(null);

    let reply = null;
    for (let state = words.sending; !reply; state = words.retrying) {
      cover.textContent = `${state} ${tapped}`;
      hold(state);
      if (state === words.retrying) await new Promise((resume) => setTimeout(resume, RETRY_MS));
      reply = await replyTo(part.getAttribute("data-address") || form.action, { method: "POST", body });
    }
    unanswered -= 1;

    const page = parsed(reply.html);
    const said = [...page.querySelectorAll(".just-saved p"), ...page.querySelectorAll("[data-message]")];
    const links = page.querySelectorAll(".just-saved a");
    const isRefused = !said.length || said.some((each) => each.matches(".error"));
    offerUndo(page);
    cover.className = isRefused ? "notice answer error" : "notice answer";
    for (const each of said) each.className = "";
    cover.replaceChildren(...(said.length ? [...said, ...links] : [`${words.refused} ${tapped}`]));
    lastCover = cover;
    if (reply.url.pathname === location.pathname) history.replaceState(null, "", reply.url); // Undo outlasts Back
    hold(textOf(cover.querySelector("[data-result-line]") || said[0] || cover));
    dispatchEvent(new Event("result-bar:answered"));
  }

  function isTypedIn() {
    const boxes = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("main input:not([type=hidden])"));
    return [...boxes].some((box) => box.value !== box.defaultValue || box === document.activeElement);
  }

  /** Notes what to look for when this page comes back: that match, the card in view, and then those after it. */
  function notePlace(/** @type {Leaving} */ { match, isUnasked }) {
    const card = (lastCover && isInView(lastCover) && lastCover.closest("[data-place]")) || cards().find(isInView);
    const following = card ? cards().slice(cards().indexOf(card)) : [];
    const names = following.flatMap((each) => (each.getAttribute("data-place") || "").split(" "));
    if (match) names.unshift(`match-${Number(match)}`);
    sessionStorage.setItem(placeKey, JSON.stringify({ names, top: card ? topOf(card) : 0, isUnasked }));
    history.scrollRestoration = names.length ? "manual" : "auto";
  }

  function returnToPlace() {
    /** @type {{names: string[], top: number, isUnasked: boolean} | null} */
    const place = JSON.parse(sessionStorage.getItem(placeKey) || "null");
    sessionStorage.removeItem(placeKey);
    if (!place) return;
    if (place.isUnasked) for (const each of scoring()) each.animate(DEAF, 2000);
    if (!place.names.length) return;
    const same = place.names.map((name) => document.querySelector(`[data-place~="${name}"]`)).find(Boolean);
    const card = same || cards().find((each) => each.querySelector("[data-scores]"));
    const lowest = innerHeight - bar.offsetHeight - (card ? card.clientHeight : 0);
    scrollTo({ top: card ? scrollY + topOf(card) - Math.max(0, Math.min(place.top, lowest)) : 0, behavior: "instant" });
  }

  /**
   * Leaves the page, unless that would lose a tap or end on the browser's error page.
   * @param {() => void} go
   * @param {Leaving} how
   */
  async function leave(go, how = {}) {
    const [touched, isReached] = [touchedAt, await replyTo(words.health, { cache: "no-store" })];
    if (unanswered || (how.isUnasked && (touched !== touchedAt || !isReached))) return;
    if (!isReached) return hold(words.unreached);
    notePlace(how);
    const waits = isTypedIn() ? [] : [...scoring(), bar].map((each) => each.animate(DEAF, PATIENCE_MS));
    addEventListener("pagehide", () => waits.forEach((each) => each.cancel()));
    touchedAt = Date.now();
    go();
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement)) return;
    const part = button.closest("[data-scores]");
    if (!part && !undo.contains(form)) return;
    event.preventDefault();
    event.stopPropagation(); // the page stays, with whatever is typed in it
    if (part) return send(part, form, button);
    leave(() => form.submit(), { match: new URLSearchParams(location.search).get("saved") });
  }, { capture: true });

  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest(".answer a.button");
    if (!(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    leave(() => location.assign(link.href));
  });

  onwards.addEventListener("click", () => leave(() => location.reload()));
  addEventListener("beforeunload", (event) => unanswered && event.preventDefault());
  for (const touch of ["pointerdown", "keydown", "wheel", "scroll"]) addEventListener(touch, () => { touchedAt = Date.now(); });

  // A refusal stays until it has been read.
  setInterval(() => {
    const isInUse = isTypedIn() || document.querySelector(".answer.error, main details[open]");
    if (isHeld && !unanswered && !isInUse && Date.now() - touchedAt > LEFT_ALONE_MS) leave(() => location.reload(), { isUnasked: true });
  }, RETRY_MS);

  // The address names the last result, so a poll for it tells whether that still stands.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.path === location.pathname) detail.path += location.search;
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.shouldSwap) return;
    const [pads, page] = [padsIn(detail.elt), parsed(detail.serverResponse)];
    if (detail.xhr.responseURL.endsWith(location.search) && undo.querySelector("form") && !page.querySelector(".just-saved")) {
      offerUndo(null);
      caption.textContent = words.outdated;
      if (lastCover) Object.assign(lastCover, { className: "notice answer warning", textContent: words.outdated });
    }
    if (!isHeld && pads && pads !== padsIn(page)) hold(words.changed);
    if (isHeld) detail.shouldSwap = false;
    tops = new Map(scoring().filter(isInView).map((each) => [each, topOf(each)]));
  });

  // What lies above the buttons may have grown. The page follows the first, and any that has still moved waits a moment.
  document.addEventListener("htmx:afterSwap", () => {
    const kept = [...tops].filter(([each]) => each.isConnected);
    if (kept.length) scrollBy({ top: topOf(kept[0][0]) - kept[0][1], behavior: "instant" });
    for (const [each, top] of kept) {
      if (Math.abs(topOf(each) - top) > 1) each.animate(DEAF, 1500);
    }
    if (scoring().length) bar.hidden = false;
  });

  onwards.disabled = true; // a reload may have kept it as it was
  offerUndo(document);
  const news = document.querySelector("[data-result-line]") || (sessionStorage.getItem(placeKey) && document.querySelector("[data-message]"));
  if (news) caption.textContent = textOf(news); // the top of the page may be out of view
  bar.hidden = !scoring().length && !undo.querySelector("form");
  addEventListener("pageshow", () => {
    returnToPlace();
    setTimeout(() => { history.scrollRestoration = "auto"; }, 500); // any sooner, and the browser goes to the old offset
  });
})();
