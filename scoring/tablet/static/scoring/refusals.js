// A refused tap stops its queue. This asks the judge what to do with it: nothing is dropped without being asked.

(() => {
  const dialog = document.getElementById("refusal");
  const part = (selector) => dialog.querySelector(selector);
  const change = (edit) => outbox.change(tablet.sheet, edit);
  const shownHead = () => document.getElementById("board").dataset.head;

  const isTakenBack = ([tap, next]) => !tablet.isUndo(tap) && tablet.isUndo(next);

  function offered({ refusal, dialog: form }, behind) {
    const isByTheRules = Boolean(refusal.rule);
    const isMendable = isByTheRules && !isTakenBack(tablet.queue()); // or the undos behind it would take other taps
    return {
      fix: isMendable && refusal.fix,
      takeOver: refusal.code === "other_tablet",
      edit: form && isMendable,
      resend: !isByTheRules && !["other_tablet", "no_sheet", "confirmed"].includes(refusal.code),
      insert: isMendable,
      look: !isByTheRules || behind > 0,
      discard: true,
      discardAll: behind > 0,
    };
  }

  function fill() {
    const [tap, ...behind] = tablet.queue();
    if (!tap?.refusal) return dialog.close();
    const { refusal } = tap;
    const choices = offered(tap, behind.length);
    for (const button of dialog.querySelectorAll("[data-choice]")) button.hidden = !choices[button.dataset.choice];
    part("[data-choice=fix] small").textContent = refusal.fix?.label ?? "";
    part("#refusal-tap").textContent = tap.label;
    part("#refusal-message").textContent = refusal.message;
    Object.assign(part("#refusal-rule"), { hidden: !refusal.rule, href: refusal.rule ?? "" });
    part("#refusal-waiting").textContent = behind.length ? part("#refusal-waiting").dataset.text.replace("{count}", behind.length) : "";
    // What another tablet wrote may be the very play that was refused.
    part("#refusal-sheet").hidden = refusal.code === "no_sheet" || (Boolean(refusal.rule) && !behind.length);
    part("#refusal-sheet span").textContent = [...document.querySelectorAll(".score .points")].map((figure) => figure.textContent).join("-");
    part("#refusal-sheet ol").replaceChildren(...[...document.querySelectorAll("#latest ol:not(#queued) li")].map((line) => line.cloneNode(true)));
  }

  function ask() {
    tablet.sendNextTap("last");
    if (tablet.queue()[0]?.refusal && !dialog.open) dialog.showModal(); // over any open form, so that what is being typed stays
  }

  function sendAgain(after) {
    change(([first]) => {
      first.after = after ?? first.after;
      delete first.refusal;
    });
  }

  const choices = {
    look() {},
    insert: () => tablet.sendNextTap("before"),
    discardAll: () => change((taps) => taps.splice(0)),
    // An undo that was queued for the discarded tap would otherwise void the entry before it.
    discard: () => change((taps) => tablet.putFirst(taps, null, isTakenBack(taps) ? 2 : 1)),
    resend: ({ refusal }) => sendAgain(refusal.code === "stale" ? shownHead() : null),
    async takeOver() {
      const seen = shownHead();
      await tablet.takeOver();
      sendAgain(seen);
    },
    fix({ refusal }) {
      tablet.sendNextTap("instead");
      tablet.enter(refusal.fix.line, refusal.fix.label);
    },
    edit({ dialog: id, fields }) {
      tablet.sendNextTap("instead");
      tablet.open(id, fields);
    },
  };

  dialog.addEventListener("click", ({ target }) => {
    const choice = target.closest("[data-choice]")?.dataset.choice;
    const [tap] = tablet.queue();
    if (!choice) return;
    dialog.close();
    if (tap?.refusal) choices[choice](tap);
  });
  document.addEventListener("tablet:refused", ask);
  document.addEventListener("tablet:rendered", fill);
  document.addEventListener("cancel", (event) => event.target !== dialog && setTimeout(ask), true);
  ask();
})();
