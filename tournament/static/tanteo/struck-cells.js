// Pasted cells are plain text, but the clipboard's HTML shows which rows were struck out or hidden. Those get the
// ~marks~ that an uploaded workbook's do, so that the preview leaves them out with a tick.
(() => {
  const ROW = /(?:(?:^|\t)"[^"]*(?:""[^"]*)*"|[^\r\n])+/gm; // a quoted cell may hold line breaks
  const FIRST_CELL = /[^\s~](?:[^\t\r\n~]*[^\s~])?/;
  const STRUCK = /line-through(?!\s*:\s*none)/;
  const bare = (/** @type {string | null} */ text) => (text || "").replace(/[\s"]/g, "");
  const styleOf = (/** @type {Element} */ element) => element.getAttribute("data-style") || "";

  /** Returns, by each row's bare text, whether the rows that have it are to be left out. */
  function rowsIn(/** @type {string} */ html) {
    // The page's policy refuses styles even in a document that is never shown.
    const unstyled = html.replace(/<(\/?)style\b/gi, "<$1xmp").replace(/<[^<>]*>/g, (tag) => tag.replace(/\sstyle=/i, " data-style="));
    const page = new DOMParser().parseFromString(unstyled, "text/html");
    const rules = [...page.querySelectorAll("xmp")].flatMap((each) => [...(each.textContent || "").matchAll(/\.([\w-]+)\s*\{([^}]*)/g)]);
    const classes = new Set(rules.filter((rule) => STRUCK.test(rule[2])).map((rule) => rule[1]));
    const isStruck = (/** @type {Element} */ part) =>
      part.matches("s, strike, del") || STRUCK.test(styleOf(part)) || [...part.classList].some((name) => classes.has(name));
    for (const comment of page.querySelectorAll("comment")) comment.remove(); // LibreOffice's notes are in no cell's text
    /** @type {Map<string, boolean[]>} */
    const rows = new Map();
    for (const row of page.querySelectorAll("tr")) {
      const [text, parts] = [bare(row.textContent), [...row.querySelectorAll("*")]];
      const isLeftOut = /display\s*:\s*none/.test(styleOf(row)) || parts.some((part) => isStruck(part) && bare(part.textContent));
      rows.set(text, [...(rows.get(text) || []), isLeftOut]);
    }
    return rows;
  }

  document.addEventListener("paste", (event) => {
    const { target: box, clipboardData } = event;
    if (!(clipboardData && box instanceof HTMLTextAreaElement && box.matches("[data-sheet]"))) return;
    const [text, rows] = [clipboardData.getData("text/plain"), rowsIn(clipboardData.getData("text/html"))];
    const marked = text.replace(ROW, (row) => ((rows.get(bare(row)) || []).shift() ? row.replace(FIRST_CELL, "~$&~") : row));
    if (marked === text) return;
    event.preventDefault();
    box.setRangeText(marked, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
})();
