// Pasted cells are plain text, but the clipboard's HTML shows which rows were struck out or hidden. Those get the
// ~marks~ that an uploaded workbook's do, so that the preview leaves them out with a tick.
(() => {
  const ROW = /(?:(?:^|\t)"[^"]*(?:""[^"]*)*"|[^\r\n])+/gm; // a quoted cell may hold line breaks
  const FIRST_CELL = /[^\s~](?:[^\t\r\n~]*[^\s~])?/;
  const STRUCK = /line-through(?!\s*:\s*none)/;
  const MOST_MISSING = 200; // rows on end
  const bare = (/** @type {string | null} */ text) => (text || "").replace(/[\s"]/g, "");
  const styleOf = (/** @type {Element} */ element) => element.getAttribute("data-style") || "";

  /** Returns each row that holds something, with its cells' bare texts, and whether there is no other text. */
  function rowsIn(/** @type {string} */ html) {
    // The page's policy refuses styles even in a document that is never shown.
    const unstyled = html.replace(/<(\/?)style\b/gi, "<$1xmp").replace(/<[^<>]*>/g, (tag) => tag.replace(/\sstyle=/i, " data-style="));
    const page = new DOMParser().parseFromString(unstyled, "text/html");
    const rules = [...page.querySelectorAll("xmp")].flatMap((each) => [...(each.textContent || "").matchAll(/\.([\w-]+)\s*\{([^}]*)/g)]);
    const classes = new Set(rules.filter((rule) => STRUCK.test(rule[2])).map((rule) => rule[1]));
    const isStruck = (/** @type {Element} */ part) =>
      part.matches("s, strike, del") || STRUCK.test(styleOf(part)) || [...part.classList].some((name) => classes.has(name));
    for (const comment of page.querySelectorAll("comment")) comment.remove(); // LibreOffice's notes are in no cell's text
    const rows = [...page.querySelectorAll("tr")].map((row) => ({
      cells: [...row.cells].map((cell) => bare(cell.textContent)).filter(Boolean),
      isLeftOut: /display\s*:\s*none/.test(styleOf(row)) || [...row.querySelectorAll("*")].some((part) => isStruck(part) && bare(part.textContent)),
    }));
    for (const part of page.querySelectorAll("table, xmp")) part.remove();
    return { rows: rows.filter((row) => row.cells.length), isAllATable: rows.length > 0 && !bare(page.body.textContent) };
  }

  /** Marks the text's rows. The HTML may lack hidden columns and rows, and the text may lack filtered rows. */
  function withMarks(/** @type {string} */ text, /** @type {string} */ html) {
    const { rows, isAllATable } = rowsIn(html);
    let next = 0;
    const twins = (text.match(ROW) || []).map((line) => {
      const cells = line.split("\t").map(bare);
      const ahead = rows.slice(next, next + MOST_MISSING).findIndex((row) => row.cells.every((cell) => cells.includes(cell)));
      next += ahead + 1;
      return ahead < 0 ? null : rows[next - 1];
    });
    // A line with no twin was hidden, unless the two differ in some other way too.
    const areAlike = isAllATable && twins.filter(Boolean).length === rows.length;
    let place = 0;
    return text.replace(ROW, (line) => {
      const twin = twins[place++];
      return (twin ? twin.isLeftOut : areAlike) ? line.replace(FIRST_CELL, "~$&~") : line;
    });
  }

  document.addEventListener("paste", (event) => {
    const { target: box, clipboardData } = event;
    if (!(clipboardData && box instanceof HTMLTextAreaElement && box.matches("[data-sheet]"))) return;
    const text = clipboardData.getData("text/plain");
    const marked = withMarks(text, clipboardData.getData("text/html"));
    if (marked === text) return;
    event.preventDefault();
    box.setRangeText(marked, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
})();
