// A second tap must not land on what the first has brought up. For a moment after a new page or an answer, whatever
// scores, undoes or destroys ignores a press at the spot of the last one. A scroll or a press elsewhere ends that.
(() => {
  const GUARDED = "[data-scores], form[action$='/undo/'], button.danger";
  const STORED_AS = "tanteo-last-press";
  const GUARD_MS = 3000;
  const SLOWEST_PAGE_MS = 30000;
  const FINGER_PX = 32;
  /** @type {{x: number, y: number, at: number} | null} */
  let last = null;
  let until = 0;

  function guard() {
    last = JSON.parse(sessionStorage.getItem(STORED_AS) || "null");
    until = last && Date.now() - last.at < SLOWEST_PAGE_MS ? performance.now() + GUARD_MS : 0;
  }

  function forget() {
    until = 0;
    sessionStorage.removeItem(STORED_AS);
  }

  document.addEventListener("click", (event) => {
    const { target, clientX: x, clientY: y, detail: isByPointer } = event;
    if (!isByPointer || !(target instanceof Element)) return;
    const control = target.closest("button, a");
    const left = last && Math.hypot(x - last.x, y - last.y) < FINGER_PX ? until - performance.now() : 0;
    if (left <= 0) until = 0;
    if (left > 0 && control && control.closest(GUARDED)) {
      event.preventDefault();
      event.stopPropagation();
      control.animate({ opacity: [0.3, 0.3] }, left); // above the floor: it only shows that the press was ignored
    } else if (control) {
      sessionStorage.setItem(STORED_AS, JSON.stringify({ x, y, at: Date.now() }));
    }
  }, { capture: true });

  for (const scroll of ["wheel", "pointercancel"]) addEventListener(scroll, forget, { passive: true });
  for (const change of ["pageshow", "result-bar:answered"]) addEventListener(change, guard);
  guard();
})();
