// The scoreboard: turns taps into lines for the outbox, and shows what has and has not reached the server.

const tablet = (() => {
  const DOUBLE_TAP_MS = 350;
  const DOUBLE_TAP_PX = 40;
  const SLOW_MS = 1500;
  const root = document.getElementById("tablet");
  const { sheet, ...text } = root.dataset;
  const byId = (id) => document.getElementById(id);
  const queue = () => outbox.taps(sheet);
  let isOffline = false;
  let isPollOutdated = false; // a poll that set out before the last tap was taken would show the board before it
  let trouble = "";
  let serverAnswers = true; // it may answer and still not take taps, as with a full disk
  let lastTap = { time: -Infinity };
  let nextTapGoes = "last"; // or, after a refusal, "instead" of the refused tap or "before" it

  // A tap that goes in front of the queue meets exactly the state that the board shows.
  const ahead = () => (nextTapGoes === "last" ? queue() : []);
  // While the board is behind the taps, only buttons that need no knowledge of the state can be trusted.
  const isBlind = () => isOffline || ahead().some((tap) => tap.refusal || Date.now() - tap.time > SLOW_MS);
  const isBehind = () => isOffline || ahead().length > 0;
  const isUndo = (tap) => /^deshacer\b/i.test(tap?.line ?? "");
  const announce = (name) => document.dispatchEvent(new Event(`tablet:${name}`));

  function show(html) {
    htmx.swap(root, html, { swapStyle: "morph:innerHTML" }, { contextElement: root });
    render();
  }

  function render() {
    const taps = queue();
    const blind = isBlind();
    const locked = "locked" in byId("board").dataset;
    document.body.classList.toggle("is-blind", blind);
    document.body.classList.toggle("is-ahead", blind && ahead().length > 0);
    document.body.classList.toggle("is-stopped", Boolean(ahead()[0]?.refusal));
    document.body.classList.toggle("is-inserting", nextTapGoes === "before");
    for (const button of document.querySelectorAll("[data-live]")) {
      const unknown = blind && (ahead().length > 0 || button.dataset.offline === "no");
      const undoesQueued = button.id === "undo" && taps.length > 0;
      button.disabled = locked || !(undoesQueued || button.dataset[unknown ? "offline" : "live"] === "yes");
    }
    renderStatus(taps, blind);
    const items = taps.map((tap) => Object.assign(document.createElement("li"), { textContent: tap.label }));
    byId("queued").replaceChildren(...items.reverse());
    if (byId("spoken").textContent !== byId("board").dataset.spoken) byId("spoken").textContent = byId("board").dataset.spoken;
    root.querySelector(".prompt .offline").textContent = trouble || text.goOn;
    outbox.listOtherSheets();
    announce("rendered");
  }

  function renderStatus(taps, blind) {
    const elsewhere = outbox.sheets().filter((other) => other !== sheet).flatMap(outbox.taps);
    const unsent = text.unsent.replace("{count}", taps.length);
    const [state, label] = taps[0]?.refusal ? ["stopped", `${text.stopped}: ${unsent}`]
      : taps.length && blind ? ["unsent", unsent]
      : taps.length ? ["sending", text.sending]
      : isOffline ? ["unsent", text.offline]
      : elsewhere.length ? ["unsent", `${text.sent} · ${text.elsewhere.replace("{count}", elsewhere.length)}`]
      : ["sent", text.sent];
    Object.assign(byId("sync"), { className: `is-${state}`, textContent: label });
  }

  function closeDialogs() {
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  }

  // A form opens blank, or with the `fields` of a refused tap: never with what was abandoned in it.
  function open(id, fields) {
    if (fields) byId(id).close(); // a form that the refusal interrupted waits underneath
    else closeDialogs();
    const form = byId(id).querySelector("form");
    form?.reset();
    for (const [name, value] of fields ?? []) form.elements[name].value = value;
    byId(id).showModal();
    byId(id).dispatchEvent(new Event("opened", { bubbles: true }));
  }

  function enter(line, label, typed = {}) {
    const tap = { id: outbox.newId(), line, label, time: Date.now(), address: text.taps, page: location.pathname, name: text.name, ...typed };
    const goes = nextTapGoes;
    trouble = "";
    nextTapGoes = "last";
    outbox.change(sheet, (taps) => {
      const last = taps.at(-1);
      if (goes !== "last" && taps[0]?.refusal) putFirst(taps, tap, goes === "instead" ? 1 : 0);
      else if (isUndo(tap) && last && !isUndo(last) && !last.tried) taps.pop(); // it never reached the log
      else taps.push({ ...tap, after: last?.id ?? byId("board").dataset.head });
    });
    setTimeout(render, SLOW_MS + 50);
  }

  // Each tap names the one that it follows, so that the server notices another writer in between.
  function putFirst(taps, tap, replaced) {
    const { after } = taps[0];
    delete taps[0].refusal;
    taps.splice(0, replaced, ...(tap ? [{ ...tap, after }] : []));
    if (tap && taps[1]) taps[1].after = tap.id;
    if (!tap && taps[0]) taps[0].after = after;
  }

  async function takeOver() {
    const reply = await outbox.post(text.takeOver);
    isPollOutdated = true;
    if (reply?.status === 200 && reply.responseText.includes('id="board"')) show(reply.responseText);
  }

  // What a form says, as the acta's line or as words for the judge.
  function filled(form, submitter, as) {
    const pattern = as === "line" ? (submitter?.dataset.lineInstead ?? form.dataset.line) : form.dataset.label;
    const blank = form.querySelector(":checked")?.dataset.blank ?? "";
    return pattern.replace(/\{(\w+)\}/g, (_match, name) => {
      const field = submitter?.name === name ? submitter : form.querySelector(`input[name=${name}]:is(:checked, :not([type=radio]))`);
      return (as === "label" && field?.dataset.label) || field?.value.trim() || blank;
    }).trim();
  }

  function enterForm(form, submitter) {
    const needed = submitter?.dataset.needs && form.elements[submitter.dataset.needs];
    if (needed && ["", "-"].includes(needed.value.trim())) return (needed[1] ?? needed).focus();
    const dialog = form.closest("dialog");
    dialog.close();
    enter(filled(form, submitter, "line"), filled(form, submitter, "label"), { dialog: dialog.id, fields: [...new FormData(form)] });
  }

  // Judged by place, not by button: the second tap may land on whatever the first one opened or closed.
  function isSecondOfADoubleTap(event) {
    if (!event.detail) return false; // a key, not a finger
    const isNear = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < DOUBLE_TAP_PX;
    if (isNear && event.timeStamp - lastTap.time < DOUBLE_TAP_MS) return true;
    const mayRepeat = event.target.closest("label, [data-digit], [data-erases], [data-next-slot], [data-card]");
    if (!mayRepeat) lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
    return false;
  }

  function swapSides(swapped) {
    document.body.classList.toggle("is-swapped", swapped);
    outbox.stored((storage) => (swapped ? storage.setItem(`tanteo.swapped.${sheet}`, "1") : storage.removeItem(`tanteo.swapped.${sheet}`)));
  }

  function press(button) {
    const { id, dataset, form } = button;
    if (button.name) {
      if (form.reportValidity()) enterForm(form, button);
    } else if (dataset.opensOffline && isBehind()) {
      open(dataset.opensOffline);
    } else if (dataset.opens) {
      open(dataset.opens);
    } else if (dataset.line) {
      button.closest("dialog")?.close();
      enter(dataset.line, dataset.label);
    } else if ("closes" in dataset) {
      button.closest("dialog").close();
      if (nextTapGoes === "instead") announce("refused");
    } else if ("swapsSides" in dataset) {
      swapSides(!document.body.classList.contains("is-swapped"));
      closeDialogs();
    } else if ("takesOver" in dataset) {
      takeOver();
    } else if ("reopensRefusal" in dataset) {
      if (queue()[0]?.refusal) announce("refused");
      else if (id === "sync" && byId("unsent-elsewhere").children.length) open("menu");
    }
  }

  document.addEventListener("click", (event) => {
    if (isSecondOfADoubleTap(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (!serverAnswers && event.target.closest("a[href]")) {
      event.preventDefault(); // the browser's error page would leave the judge with nothing to score on
      closeDialogs();
      trouble = text.cannotLeave;
      render();
    } else if (event.target.closest("button, #prompt")) {
      press(event.target.closest("button, #prompt"));
    }
  }, true);

  // A named button is a choice, which only pressing it makes. In a form with any, Enter just puts the keyboard away.
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target.querySelector("button[name]")) document.activeElement.blur();
    else enterForm(event.target, event.submitter);
  });

  function reached(isReached, message = "") {
    if (isReached || message) trouble = message;
    isOffline = !isReached;
    serverAnswers = isReached || Boolean(message);
  }

  document.addEventListener("outbox:changed", (event) => (event.detail.elsewhere ? htmx.trigger(root, "refresh") : render()));
  document.addEventListener("outbox:failed", (event) => reached(false, event.detail.trouble));
  document.addEventListener("outbox:taken", (event) => {
    reached(true);
    if (event.detail.sheet !== sheet) return;
    isPollOutdated = true;
    show(event.detail.board);
  });
  document.addEventListener("outbox:refused", (event) => {
    reached(true);
    htmx.trigger(root, "refresh");
    if (event.detail.sheet === sheet) announce("refused");
  });
  root.addEventListener("htmx:beforeRequest", () => (isPollOutdated = false));
  root.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.xhr.status === 200 && !detail.isError && !isPollOutdated && detail.serverResponse.includes('id="board"')) show(detail.serverResponse);
    detail.shouldSwap = false;
  });
  root.addEventListener("htmx:afterRequest", ({ detail }) => {
    const isShutOut = [403, 404].includes(detail.xhr.status); // a revoked link, or a restored backup: that page says so
    if (isShutOut && !queue().length) return location.reload();
    if (!detail.successful || !queue().length) reached(detail.successful);
    if (detail.successful) outbox.pump();
    render();
  });
  window.addEventListener("offline", () => {
    reached(false);
    render();
  });
  window.addEventListener("online", () => htmx.trigger(root, "refresh"));

  swapSides(Boolean(outbox.stored((storage) => storage.getItem(`tanteo.swapped.${sheet}`))));
  render();

  function sendNextTap(where) {
    nextTapGoes = where;
    render();
  }

  return { sheet, text, queue, enter, open, putFirst, sendNextTap, takeOver, filled, isBehind, isUndo };
})();
