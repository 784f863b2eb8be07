// What a published copy does in place of the server. Both are extras: the pages work without them.
(() => {
  /** @param {string | null} text */
  const plain = (text) => (text ?? "").normalize("NFD").toLowerCase().replace(/[\p{M}·'’]/gu, "").replace(/[^\p{L}\p{N}]+/gu, " ").trim();

  /** @param {HTMLElement} search */
  function filterAsTyped(search) {
    const box = /** @type {HTMLInputElement} */ (search.querySelector("input"));
    const status = /** @type {HTMLElement} */ (search.querySelector("[data-nothing]"));
    const rows = [...document.querySelectorAll(search.dataset.filters ?? "")].map((item) => ({
      row: item.closest("li, tr"),
      text: plain(item.textContent),
      number: item.querySelector(".number")?.textContent,
    }));

    function filter() {
      const typed = plain(box.value);
      const numbered = rows.filter(({ number }) => number === typed.replace(/^0+/, ""));
      const found = new Set(numbered.length ? numbered : rows.filter(({ text }) => typed.split(" ").every((word) => text.includes(word))));
      for (const each of rows) each.row?.toggleAttribute("hidden", !found.has(each));
      status.textContent = typed && !found.size ? (status.dataset.nothing ?? "") : "";
    }

    search.hidden = false;
    box.addEventListener("input", filter);
    if (location.hash === "#q") box.focus();
  }

  // A phone shows one round of a bracket, which must be that of the match that the link named.
  function openRoundOfTarget() {
    const target = document.getElementById(location.hash.slice(1));
    const round = target?.closest(".bracket-round");
    const bracket = round?.parentElement;
    if (!target || !round || !bracket) return;
    const choices = bracket.previousElementSibling?.querySelectorAll("input") ?? [];
    choices[[...bracket.children].indexOf(round)]?.click();
    target.scrollIntoView({ block: "center", inline: "center" });
  }

  const search = document.querySelector("[data-filters]");
  if (search instanceof HTMLElement) filterAsTyped(search);
  openRoundOfTarget();
})();
