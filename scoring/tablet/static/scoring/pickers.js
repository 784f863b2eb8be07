// The count's keypad and the card picker, and the preview that the server gives of what they say.

(() => {
  const MOST_TENS = 4; // no pile passes 40, so a first digit above this is the whole figure
  const swapped = () => document.body.classList.contains("is-swapped");
  const activeSlot = (form) => form.querySelector("[data-slot].is-active");
  const cardsASeat = (form) => Number(form.querySelector("[data-cards]:checked").dataset.cards);

  function slots(form) {
    const found = [...form.querySelectorAll("[data-slot]")];
    return "keypad" in form.dataset && swapped() ? found.reverse() : found;
  }

  function activate(form, slot) {
    for (const other of slots(form)) other.classList.toggle("is-active", other === slot);
  }

  // It never wraps round, so a tap on "next" after the cursor has moved by itself does no harm.
  function step(form, by) {
    const all = slots(form);
    activate(form, all[all.indexOf(activeSlot(form)) + by] ?? activeSlot(form));
  }

  function addDigit(form, digit) {
    const slot = activeSlot(form);
    const isWhole = (figure) => figure.length > 1 || figure === "0" || Number(figure) > MOST_TENS;
    slot.value = (isWhole(slot.value) ? "" : slot.value) + digit;
    if (isWhole(slot.value)) step(form, 1);
  }

  function addCard(form, card) {
    const slot = activeSlot(form);
    const held = /[a-z]/.test(slot.value) ? slot.value.split("+") : [];
    const cards = held.length < cardsASeat(form) ? [...held, card] : [card];
    slot.value = cards.join("+");
    if (cards.length === cardsASeat(form)) step(form, 1);
  }

  function erase(form) {
    if (!activeSlot(form).value) step(form, -1);
    activeSlot(form).value = activeSlot(form).value.replace(/\+?\d[a-z]?$|.$/, "");
  }

  function preview(form) {
    const used = slots(form).flatMap((slot) => slot.value.split("+"));
    for (const card of form.querySelectorAll("[data-card]")) card.disabled = used.includes(card.dataset.card);
    const outcome = form.querySelector(".outcome");
    const fields = [...form.querySelectorAll("input:not([type=radio])")];
    const mayLeaveBlank = form.querySelector(":checked")?.dataset.blank;
    const isComplete = mayLeaveBlank ? fields.some((field) => field.value) : fields.every((field) => field.value);
    htmx.trigger(outcome, "htmx:abort");
    outcome.textContent = isComplete && tablet.isBehind() ? tablet.text.noPreview : "";
    if (!isComplete || tablet.isBehind()) return;
    const values = { line: tablet.filled(form, null, "line") };
    htmx.ajax("GET", tablet.text.preview, { source: outcome, target: outcome, swap: "innerHTML", values }).catch(() => {});
  }

  document.addEventListener("click", (event) => {
    const key = event.target.closest("[data-digit], [data-card], [data-erases], [data-next-slot]");
    if (!key) return;
    const { form, dataset } = key;
    if (dataset.digit) addDigit(form, dataset.digit);
    else if (dataset.card) addCard(form, dataset.card);
    else if ("erases" in dataset) erase(form);
    else step(form, 1);
    preview(form);
  });

  document.addEventListener("focusin", ({ target }) => target.matches("[data-slot]") && activate(target.form, target));

  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-cards]")) {
      for (const slot of slots(target.form)) slot.value = "";
      activate(target.form, slots(target.form)[0]);
    }
    if (target.form?.matches("[data-previews]")) preview(target.form);
  });

  document.addEventListener("opened", ({ target }) => {
    const form = target.querySelector("form[data-previews]");
    if (!form) return;
    activate(form, slots(form)[0]);
    preview(form);
  });
})();
