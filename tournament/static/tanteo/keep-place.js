// An update can grow or shrink what lies above the reader. Not every browser makes up for that, and none inside a bracket.
(() => {
  const topOf = (element) => element.getBoundingClientRect().top;
  const isInView = (element) => topOf(element) > 0 && topOf(element) < innerHeight;
  let anchor, top;

  document.addEventListener("htmx:beforeSwap", () => {
    // Not a row of the standings: the page would follow it up and down the table.
    const candidates = [...document.querySelectorAll("main :focus:not(tr *)"), ...document.querySelectorAll("main [id]:not(tr)")];
    anchor = scrollY > 0 && candidates.find(isInView);
    top = anchor && topOf(anchor);
  });

  document.addEventListener("htmx:afterSwap", () => {
    if (anchor?.isConnected) scrollBy(0, topOf(anchor) - top);
  });
})();
