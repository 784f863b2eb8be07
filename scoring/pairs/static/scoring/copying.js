// Copies a ready message. Plain http has no clipboard API, so it selects the text and copies that.

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-copies]");
  const box = button && button.closest(".ready-text")?.querySelector("textarea");
  if (!(button instanceof HTMLElement) || !box) return;
  box.select();
  if (document.execCommand("copy")) button.textContent = `✓ ${button.dataset.copies}`;
});
