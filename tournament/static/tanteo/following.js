// The share button. It is an extra: the pages work without it.
(() => {
  function share(button) {
    const address = document.querySelector("#share-address");
    if (navigator.share) return navigator.share({ title: document.title, url: address.value }).catch(() => {});
    address.select(); // plain http has no clipboard API
    if (document.execCommand("copy")) document.querySelector("[data-share-status]").textContent = button.dataset.done;
  }

  const button = document.querySelector("[data-share]");
  button.hidden = false;
  button.addEventListener("click", () => share(button));
})();
