// The reader's own pair: remembered on the device, linked from every page, and marked in brackets and tables.
(() => {
  /** @typedef {{ id?: number, name?: string, path?: string }} Pair */

  const shortcut = /** @type {HTMLAnchorElement} */ (document.querySelector("[data-my-pair]"));
  /** @type {HTMLInputElement | null} */
  const box = document.querySelector("[data-remember]");
  const YEAR = 365 * 24 * 60 * 60;
  const key = `tanteo-pair-${shortcut.dataset.myPair}`;

  /** @returns {Pair | null} Null until the reader has chosen a pair, or chosen to have none. */
  function stored() {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {Pair | null} pair */
  function store(pair) {
    try {
      localStorage.setItem(key, JSON.stringify(pair));
    } catch {
      // The browser refuses to store anything, so nothing is remembered.
    }
    show();
  }

  /** @param {HTMLInputElement} input */
  const pairOf = (input) => ({ id: Number(input.value), name: input.dataset.remember, path: location.pathname });
  const storedNumber = () => stored()?.path?.match(/(\d+)\/$/)?.[1];

  // Here and not on the server, whose one drawing is shared by all who watch.
  function markPath() {
    const number = new URLSearchParams(location.search).get("pair") ?? storedNumber();
    for (const emblem of document.querySelectorAll(".following .seat .emblem")) {
      emblem.parentElement?.classList.toggle("is-followed", emblem.textContent === number);
    }
    for (const row of document.querySelectorAll(".standings tr[id]")) {
      row.classList.toggle("is-followed", row.id.endsWith(`-${number}`));
    }
  }

  function show() {
    const { id, name = "", path = "" } = stored() ?? {};
    // With this, a league's page opens on the pair's own group and next match.
    document.cookie = `tanteo_pair=${id}; path=/t/${shortcut.dataset.myPair}/; max-age=${id ? YEAR : 0}; samesite=lax`;
    const isHere = path === location.pathname;
    shortcut.hidden = !path || isHere || document.querySelector("#mine") !== null;
    shortcut.href = path;
    shortcut.querySelector("strong")?.replaceChildren(name);
    if (box) box.checked = isHere;
    markPath();
  }

  async function followChanges() {
    const [before, number] = [stored(), storedNumber()];
    if (!number) return;
    const address = `${shortcut.dataset.check}?id=${before?.id ?? ""}&number=${number}`;
    const reply = await fetch(address, { cache: "no-store" }); // after Back, "no-cache" replies are reused
    /** @type {Pair} */
    const now = await reply.json();
    if (reply.ok && stored()?.path === before?.path) store(now.path ? now : null);
  }

  if (box) {
    // "Find your pair" leads here with this mark. A mere look at a pair decides nothing.
    if (location.hash === "#own") {
      if (!stored()?.id) store(pairOf(box));
      history.replaceState(history.state, "", location.pathname + location.search); // so that it is not shared
    }
    box.parentElement?.removeAttribute("hidden");
    box.addEventListener("change", () => store(box.checked ? pairOf(box) : {}));
  }
  show();
  document.addEventListener("htmx:afterSwap", markPath);
  window.addEventListener("pageshow", () => {
    show();
    followChanges().catch(() => {}); // with no connection, what is stored stands
  });
})();
