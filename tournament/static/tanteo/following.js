// The Share button's menu. It opens without this, which adds sending the link, and closing it from outside.
(() => {
  const menu = /** @type {HTMLDetailsElement} */ (document.querySelector(".share"));
  /** @type {HTMLButtonElement | null} */
  const button = menu.querySelector("[data-share]");

  /** @param {string} done */
  function share(done) {
    const address = /** @type {HTMLInputElement} */ (menu.querySelector("input"));
    if (navigator.share) return navigator.share({ title: document.title, url: address.value }).catch(() => {});
    address.select(); // plain http has no clipboard API
    if (document.execCommand("copy")) menu.querySelector("[role=status]")?.replaceChildren(done);
  }

  if (button) {
    button.hidden = false;
    button.addEventListener("click", () => share(button.dataset.done ?? ""));
  }
  for (const name of ["click", "focusin"]) {
    document.addEventListener(name, ({ target }) => {
      if (target instanceof Node && !menu.contains(target)) menu.open = false;
    });
  }
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
})();
