// Sizes the text of each [data-fit] box so that all of it shows. The attribute's value is how many times it may grow,
// and `data-lines` is the most that a name in it should take. Boxes of names inside a [data-fit-alike] share one size.
(() => {
  const SMALLEST_WITH_WHOLE_WORDS = 0.7;
  const SMALLEST_SHARED = 0.9;
  const SMALLEST = 0.3;
  const STEPS = 7;

  /** @param {Element} element */
  const isTooWide = (element) => element.scrollWidth > element.clientWidth + 1;

  /**
   * Large type is not worth a word on each line. Type of the page's own size may take the lines that it needs.
   * @param {Element} name
   * @param {number} lines
   */
  function isTooTall(name, lines) {
    const [own, page] = [name, document.documentElement].map((each) => getComputedStyle(each));
    const isLarge = parseFloat(own.fontSize) > parseFloat(page.fontSize);
    return isLarge && name.clientHeight > (lines + 0.5) * parseFloat(own.lineHeight);
  }

  /** @param {HTMLElement} box */
  function spills(box) {
    const lines = Number(box.dataset.lines) || Infinity;
    const names = [...box.querySelectorAll(".name, strong")];
    const isOverfull = box.scrollHeight > box.clientHeight + 1 || isTooWide(box);
    return isOverfull || names.some((name) => isTooWide(name) || isTooTall(name, lines));
  }

  /**
   * @param {HTMLElement} box
   * @param {number} scale
   */
  const resize = (box, scale) => box.style.setProperty("--fit", String(scale));

  /**
   * Gives each box the largest size that fits, and returns those that spill even at the least.
   * All are resized and then all measured, so that a long page is laid out once a step.
   * @param {HTMLElement[]} boxes
   * @param {number} least
   */
  function search(boxes, least) {
    let ranges = boxes.map((box) => ({ box, low: least, high: Number(box.dataset.fit) || 1 }));
    for (const { box, high } of ranges) resize(box, high);
    ranges = ranges.filter(({ box }) => spills(box));
    for (let step = 0; step < STEPS; step++) {
      for (const { box, low, high } of ranges) resize(box, (low + high) / 2);
      for (const range of ranges) range[spills(range.box) ? "high" : "low"] = (range.low + range.high) / 2;
    }
    for (const { box, low } of ranges) resize(box, low);
    return ranges.map(({ box }) => box).filter(spills);
  }

  /**
   * Gives boxes one size, that of the fullest. Only one that needs very small type is left smaller than the rest.
   * @param {HTMLElement[]} boxes
   */
  function level(boxes) {
    const scales = boxes.map((box) => Number(box.style.getPropertyValue("--fit")));
    const shared = Math.max(Math.min(...scales), SMALLEST_SHARED);
    boxes.forEach((box, place) => resize(box, Math.min(scales[place], shared)));
  }

  function fit() {
    const boxes = [...document.querySelectorAll("[data-fit]")].filter((box) => box instanceof HTMLElement);
    for (const box of boxes) box.style.overflowWrap = "normal";
    const tight = search(boxes, SMALLEST_WITH_WHOLE_WORDS);
    for (const box of tight) box.style.overflowWrap = "anywhere";
    search(tight, SMALLEST);
    for (const group of document.querySelectorAll("[data-fit-alike]")) level(boxes.filter((box) => group.contains(box) && box.dataset.lines));
  }

  fit();
  document.addEventListener("htmx:afterSwap", fit);
  if (document.fonts) document.fonts.onloadingdone = fit; // a rare letter's font comes later
  for (const event of ["load", "resize"]) window.addEventListener(event, fit);
})();
