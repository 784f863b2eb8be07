// The reader's own pair, and the share button. Both are extras: the pages work without them.
(() => {
  const shortcut = document.querySelector("[data-my-pair]");
  const key = `tanteo-pair-${shortcut.dataset.myPair}`;
  const box = document.querySelector("[data-remember]");

  function remember() {
    const pair = box.checked ? { name: box.dataset.remember, path: location.pathname } : {};
    localStorage.setItem(key, JSON.stringify(pair));
  }

  function showMyPair() {
    const pair = JSON.parse(localStorage.getItem(key)) ?? {};
    const isHere = pair.path === location.pathname;
    shortcut.hidden = !pair.path || isHere;
    shortcut.href = pair.path ?? "";
    shortcut.querySelector("strong").textContent = pair.name ?? "";
    if (box) box.checked = isHere;
  }

  function offerToRemember() {
    // The first pair opened is taken for the reader's own. Looking up a rival later does not replace it.
    box.checked = localStorage.getItem(key) === null;
    if (box.checked) remember();
    box.parentElement.hidden = false;
    box.addEventListener("change", remember);
  }

  function share(button) {
    const address = document.querySelector("#share-address");
    if (navigator.share) return navigator.share({ title: document.title, url: address.value }).catch(() => {});
    address.select(); // plain http has no clipboard API
    if (document.execCommand("copy")) document.querySelector("[data-share-status]").textContent = button.dataset.done;
  }

  const button = document.querySelector("[data-share]");
  button.hidden = false;
  button.addEventListener("click", () => share(button));
  try {
    if (box) offerToRemember();
    showMyPair();
  } catch {
    // The browser refuses to store anything, so nothing is remembered.
  }
})();
