// A row of tabs that is wider than the phone opens on the chosen one, and fades where there are more.
for (const row of document.querySelectorAll(".tabs, .round-picker")) {
  const chosen = row.querySelector("[aria-current], :checked");
  if (chosen) {
    const { left, width } = chosen.getBoundingClientRect();
    row.scrollLeft += left + width / 2 - innerWidth / 2;
  }
  const fade = () => row.classList.toggle("has-more", row.scrollWidth - row.scrollLeft - row.clientWidth > 8);
  row.addEventListener("scroll", fade);
  fade();
}
