// What the check must refuse, and what it must let by.
const list = [1, 2];
const box = document.createElement("div");
list.at(-1); // fails: Array.at
JSON.parse("[]").at(-1); // fails: Array.at
"a".replaceAll("a", "b"); // fails: String.replaceAll
Object.fromEntries([]); // fails: Object.fromEntries
structuredClone(list); // fails: structuredClone
window.queueMicrotask(() => {}); // fails: queueMicrotask
globalThis.name; // fails: globalThis
URL.canParse("/"); // fails: canParse
crypto.randomUUID(); // fails: randomUUID
new Intl.ListFormat(); // fails: ListFormat
new EventTarget(); // fails: EventTarget.EventTarget
new Worker("worker.js", { type: "module" }); // fails: options_type
box.replaceChildren(); // fails: Element.replaceChildren
box.style.aspectRatio = "1"; // fails: aspect-ratio
box.closest("p:has(a)"); // fails: selectors.has
box.closest(`#${box.id}:has(a)`); // fails: selectors.has
box.addEventListener("pointerdown", () => {}); // fails: pointerdown
matchMedia("print").addEventListener("change", () => {}); // fails: MediaQueryList
document.createElement("dialog").showModal(); // fails: showModal
document.addEventListener("submit", (event) => event.submitter); // fails: submitter
document.addEventListener("submit", ({ submitter }) => submitter); // fails: submitter
box?.id; // above the floor: no reason will do; fails: ?.
box.id ?? ""; // fails: ??
/(?<=a)b/.test(""); // fails: lookbehind

// above the floor: excused from the line before
list.at(0);
list.at(0); // above the floor: excused on its own line, and not the next
list.at(0); // fails: Array.at
({ at: () => 1 }).at();
box.append(list.flatMap((each) => [each]).join(), import.meta.url, typeof structuredClone);
box.addEventListener("click", () => import("./syntax.js"), { once: true });
try {
  localStorage.setItem("a", box.dataset.at);
} catch {
  console.error(window.location.href);
}
