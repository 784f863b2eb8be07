// Taps wait here, in the browser's storage, until the server has acknowledged them. Each sheet has its own queue,
// sent in order. This file knows nothing of the games: the server alone says what a tap is worth.

const outbox = (() => {
  const PREFIX = "tanteo.outbox.";
  const RETRY_MS = 1500;
  const TIMEOUT_MS = 5000;
  const LONGEST_WAIT_MS = 999999999;
  const unstored = new Map(); // queues that a full or disabled storage would not take
  const source = document.body.appendChild(document.createElement("span"));
  let sending = false;
  let retry = null;

  function stored(action, fallback) {
    try {
      return action(localStorage);
    } catch {
      return fallback;
    }
  }

  const taps = (sheet) => unstored.get(sheet) ?? stored((storage) => JSON.parse(storage.getItem(PREFIX + sheet)), null) ?? [];

  function sheets() {
    const keys = stored(Object.keys, []).filter((key) => key.startsWith(PREFIX));
    return [...new Set([...keys.map((key) => key.slice(PREFIX.length)), ...unstored.keys()])];
  }

  function save(sheet, queue) {
    const write = (storage) => (queue.length ? storage.setItem(PREFIX + sheet, JSON.stringify(queue)) : storage.removeItem(PREFIX + sheet));
    if (stored(write, false) === false && queue.length) unstored.set(sheet, queue);
    else unstored.delete(sheet);
  }

  const announce = (name, detail = {}) => document.dispatchEvent(new CustomEvent(`outbox:${name}`, { detail }));

  function change(sheet, edit) {
    const queue = taps(sheet);
    edit(queue);
    save(sheet, queue);
    announce("changed");
    pump();
  }

  // Plain http has no crypto.randomUUID.
  const newId = () => "tap-" + [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

  // Resolves to the finished request, or to null if there was no answer.
  function post(address, values = {}) {
    const csrf = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
    const headers = { "X-CSRFToken": csrf, Accept: "application/json" };
    const element = source.appendChild(document.createElement("span"));
    element.setAttribute("hx-request", JSON.stringify({ timeout: TIMEOUT_MS }));
    let reply = null;
    const handler = (_element, { xhr }) => (reply = xhr);
    return htmx.ajax("POST", address, { source: element, values, headers, handler }).catch(() => {}).then(() => {
      element.remove();
      return reply;
    });
  }

  // Only the server's own "no" stops a queue. Anything else (no answer, a full disk, a wifi's portal) is tried again.
  function refusalIn(reply) {
    if (!reply || reply.status < 400 || reply.status >= 500) return null;
    const refusal = stored(() => JSON.parse(reply.responseText), null);
    return refusal?.code && refusal.code !== "csrf" ? refusal : null;
  }

  async function send(sheet) {
    const queue = taps(sheet);
    const tap = queue[0];
    const wasTried = tap.tried;
    tap.tried = true; // from now on it may be in the log
    save(sheet, queue);
    const waited = Math.min(Date.now() - tap.time, LONGEST_WAIT_MS); // tells the server whose link was open then
    const reply = await post(tap.address, { id: tap.id, line: tap.line, after: tap.after, waited });
    const taken = reply?.status === 200 && reply.getResponseHeader("X-Tap-Taken");
    const refusal = refusalIn(reply);
    if (taken) save(sheet, taps(sheet).filter((other) => other.id !== tap.id));
    const tried = wasTried && reply?.status === 403; // turned away unread, so an earlier try may have been taken
    if (refusal) save(sheet, taps(sheet).map((other) => (other.id === tap.id ? { ...other, refusal, tried } : other)));
    const trouble = stored(() => JSON.parse(reply.responseText).message, "");
    announce(taken ? "taken" : refusal ? "refused" : "failed", { sheet, board: reply?.responseText, trouble });
    announce("changed");
    return taken || refusal;
  }

  async function pump() {
    if (sending) return;
    sending = true;
    clearTimeout(retry);
    const failed = new Set();
    const next = () => sheets().find((sheet) => !failed.has(sheet) && taps(sheet).length && !taps(sheet)[0].refusal);
    try {
      for (let sheet = next(); sheet; sheet = next()) if (!(await send(sheet))) failed.add(sheet);
    } finally {
      sending = false;
      if (failed.size) retry = setTimeout(pump, RETRY_MS);
    }
  }

  function listOtherSheets() {
    const box = document.getElementById("unsent-elsewhere");
    const here = document.getElementById("tablet")?.dataset.sheet;
    const waiting = sheets().filter((sheet) => sheet !== here && taps(sheet).length);
    box?.replaceChildren(...waiting.map((sheet) => waitingNotice(sheet, box.dataset)));
  }

  function waitingNotice(sheet, words) {
    const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const queue = taps(sheet);
    const notice = make("p", { className: "notice warning actions" });
    notice.append(make("a", { href: queue[0].page, textContent: `${queue[0].name}: ${words.text.replace("{count}", queue.length)}` }));
    if (queue[0].refusal) { // its own page may be closed to this judge for good
      const onclick = () => confirm(`${queue.map((tap) => tap.label).join("\n")}\n\n${words.sure}`) && change(sheet, (all) => all.splice(0));
      notice.append(make("button", { type: "button", className: "small danger", textContent: words.discard, onclick }));
    }
    return notice;
  }

  document.addEventListener("outbox:changed", listOtherSheets);
  window.addEventListener("online", pump);
  window.addEventListener("storage", () => announce("changed", { elsewhere: true }));
  window.addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());
  document.addEventListener("DOMContentLoaded", () => {
    announce("changed");
    pump();
  });

  return { taps, sheets, change, newId, post, pump, stored, listOtherSheets };
})();
