// Hands a result to the phone as a picture, a text or an acta, and stores a match on a site for others to follow.

import { ask, whenReady } from "./engine.js";
import { announce, on } from "./events.js";
import { actions, paint, settings, texts, values } from "./page.js";
import { nameOf, pageOf, saveSheet, saveTaps, sheetOf, tapsOf } from "./sheets.js";
import { read } from "./storage.js";
import { poll, watch } from "./sync.js";
import { post } from "./wire.js";

const [WIDTH, HEIGHT, MARGIN] = [1200, 630, 40];
const [FELT, PAPER, GOLD] = ["#12402c", "#fbf5e6", "#f0c75e"];
const SIDE_COLOURS = ["#a3281f", "#1d4f91"];
const DOWNLOAD_MS = 60000;

/** They are made as the dialog opens, since a browser shares only straight after a tap. @type {Record<string, File>} */
const files = {};

/** Returns a match's game and day. @param {string} key */
export function headingOf(key) {
  const { copy, begunAt } = sheetOf(key);
  const day = new Date(Number(begunAt)).toLocaleDateString(document.documentElement.lang, { day: "numeric", month: "short", year: "numeric" });
  return `${copy ? settings.scorekeeper.titles[copy.game] : ""} · ${day}`;
}

/** @param {File} file */
export function saveFile(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/** Resolves to whether the phone's own sheet took it, or was closed by its owner. @param {ShareData} data */
async function offer(data) {
  if (!navigator.canShare || !navigator.canShare(data)) return false; // above the floor: this is the check
  return navigator.share(data).then(() => true, ({ name }) => name === "AbortError"); // above the floor: it was checked
}

/** @param {File} file */
const shareFile = async (file) => (await offer({ files: [file] })) || saveFile(file);

/** @param {string} text */
async function shareText(text) {
  if (await offer({ text })) return;
  const { clipboard } = navigator; // above the floor: it is checked next
  const isCopied = clipboard && (await clipboard.writeText(text).then(() => true, () => false)); // above the floor: it was checked
  if (!isCopied) return saveFile(new File([text], "tanteo.txt", { type: "text/plain" }));
  values.shared = { ...values.shared, remark: texts.copied };
  paint();
}

/** @type {(view: Values, heading: string, footing: string) => HTMLCanvasElement} */
function drawResult(view, heading, footing) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** Makes the type smaller until all of it fits. @type {(text: string, x: number, y: number, size: number, room: number) => void} */
  const write = (text, x, y, size, room) => {
    pen.font = `bold ${size}px "Tanteo Serif", serif`;
    pen.font = `bold ${Math.floor(size * Math.min(1, room / pen.measureText(text).width))}px "Tanteo Serif", serif`;
    pen.fillText(text, x, y);
  };
  const card = (WIDTH - 3 * MARGIN) / 2;
  Object.assign(pen, { fillStyle: FELT, textAlign: "center", textBaseline: "middle" }).fillRect(0, 0, WIDTH, HEIGHT);
  view.halves.forEach((/** @type {Values} */ { half }, /** @type {number} */ place) => {
    const left = MARGIN + place * (card + MARGIN);
    Object.assign(pen, { fillStyle: half.side === view.winner ? GOLD : PAPER }).fillRect(left, 110, card, 340);
    pen.fillStyle = SIDE_COLOURS[place];
    write(half.name, left + card / 2, 170, 54, card - MARGIN);
    write(String(view.is_over ? half.games : half.score), left + card / 2, 320, 210, card);
  });
  pen.fillStyle = PAPER;
  write(heading, WIDTH / 2, 58, 44, WIDTH - 2 * MARGIN);
  write(view.standing, WIDTH / 2, 505, 38, WIDTH - 2 * MARGIN);
  write(footing, WIDTH / 2, 572, 32, WIDTH - 2 * MARGIN);
  return canvas;
}

async function prepare() {
  const { key } = watch;
  values.shared = { remark: texts.starting };
  paint();
  const [view, acta] = (await whenReady()) ? [await ask(key, "view"), await ask(key, "acta_text")] : [];
  const { copy } = sheetOf(key);
  values.shared = { remark: texts.notReady };
  if (!view || !acta || !copy) return paint();
  const heading = headingOf(key);
  const picture = drawResult(view, heading, values.running_count || "Tanteo").toDataURL();
  const bytes = Uint8Array.from(atob(picture.split(",")[1]), (byte) => byte.charCodeAt(0));
  files.picture = new File([bytes], "tanteo.png", { type: "image/png" });
  files.acta = new File([acta.text], "acta.txt", { type: "text/plain" }); // phones share few kinds of file
  const text = [heading, nameOf(copy), view.standing, values.running_count].filter(Boolean).join("\n");
  values.shared = { text, picture };
  paint();
}

/** From here on its taps are sent, as a judge's are. */
async function storeOnTheSite() {
  const { key } = watch;
  const { game, options, names } = /** @type {Copy} */ (sheetOf(key).copy);
  const send = () => post("/friendly/begun/", { key, game, options, name_a: names.A, name_b: names.B });
  const first = await send();
  const { answer, refusal } = first.answer || first.refusal ? first : await send(); // the first may have got the cookie
  values.follow_error = answer ? "" : refusal ? refusal.message : texts.noSite;
  if (answer) {
    saveTaps(key, tapsOf(key), "");
    saveSheet(key, { isLocal: undefined });
    poll();
  }
  announce("changed");
}

Object.assign(actions, {
  storeOnTheSite,
  sharePicture: () => shareFile(files.picture),
  shareActa: () => shareFile(files.acta),
  shareText: () => shareText(values.shared.text),
  shareAddress: () => shareText(values.followed_at),
});

on("painting", () => {
  const { copy, isLocal } = sheetOf(watch.key);
  values.followed_at = copy && !isLocal ? location.origin + pageOf(watch.key) : "";
  // Only taps can be sent, and a match that was packed or loaded has rows.
  values.can_be_followed = copy && (!isLocal || (read("allows-friendlies") && !copy.rows.length));
});
on("opened", (id) => {
  if (id === "share") prepare();
  if (id !== "follow") return;
  Object.assign(values, { follow_error: "", shared: null });
  paint();
});
