// The acta as this tablet has it, as text and as a QR code for the desk.

import { ask, playable } from "./engine.js";
import { on } from "./events.js";
import { paint, texts, values } from "./page.js";
import { sheetOf, tapsOf } from "./sheets.js";
import { watch } from "./sync.js";

on("opened", async (id) => {
  const { key } = watch;
  const { copy } = sheetOf(key);
  if (id !== "acta" || !copy) return;
  values.acta = null;
  paint();
  const acta = await ask(key, "acta", { origin: location.origin });
  const inIt = acta ? playable(key, copy).map((tap) => tap.id) : [];
  const waiting = tapsOf(key).filter((tap) => !inIt.includes(tap.id));
  values.acta = { ...acta, waiting, remark: acta ? "" : texts.noAnswer, is_for_the_desk: acta && copy.upload_page };
  paint();
});
