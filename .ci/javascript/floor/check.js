// Fails when the judge's pages use what the oldest browsers lack. A use that is guarded or harmless says so, in a
// comment on its line or alone on the line before: "above the floor: REASON". No comment excuses syntax.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";

import { scriptFeatures } from "./scripts.js";
import { styleFeatures } from "./styles.js";
import { lacking } from "./support.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const ROOT = here("../../..");
const filesIn = (folder, ending) =>
  (existsSync(folder) ? readdirSync(folder) : []).filter((name) => name.endsWith(ending)).map((name) => join(folder, name));

const WORKERS = /[/-]worker\.js$/; // only new browsers start them
const SOURCES = [
  join(ROOT, "tournament/static/tanteo/live.js"),
  join(ROOT, "tournament/static/tanteo/countdown.js"),
  join(ROOT, "tournament/static/tanteo/tanteo.css"),
  ...filesIn(join(ROOT, "scoring/tablet/static/scoring"), ".css"),
  ...filesIn(join(ROOT, "scoring/tablet/static/scoring/tablet"), ".js").filter((file) => !WORKERS.test(file)),
];
const SAMPLES = filesIn(here("samples"), "");
const EXCUSE = /(\/\/|\/\*) above the floor: [^\s*]/;
// Each is missing only where it has nothing to do: `cursor` on iOS, and `touch-action: manipulation` on a Mac.
const HARMLESS = /^css\.properties\.(cursor(\..*)?|touch-action(\.manipulation)?)$/;

const scripts = scriptFeatures(
  [...SOURCES, ...SAMPLES].filter((file) => file.endsWith(".js")),
  here("../globals.d.ts"),
);

function faults(file) {
  const text = readFileSync(file, "utf8");
  const lines = ["", ...text.split("\n")];
  const isExcused = (line) => EXCUSE.test(lines[line]) || lines[line - 1].trim().search(EXCUSE) === 0;
  return (scripts.get(file) ?? styleFeatures(text)).flatMap(({ line, path, prefixed, error }) => {
    if (error) return [{ line, message: error }];
    const browsers = HARMLESS.test(path) || isExcused(line) ? [] : lacking(path, prefixed);
    return browsers.length ? [{ line, message: `${path} is not in ${browsers.join(", ")}` }] : [];
  });
}

/** A sample's line that ends in "fails: WORD" must fail with that word, and no other line may. */
function misjudged(file) {
  const found = faults(file);
  return readFileSync(file, "utf8")
    .split("\n")
    .flatMap((text, index) => {
      const expected = text.match(/ fails: (\S+)/)?.[1];
      const messages = found.filter(({ line }) => line === index + 1).map(({ message }) => message);
      if (expected ? messages.some((message) => message.includes(expected)) : !messages.length) return [];
      return [{ line: index + 1, message: `the check is broken: expected ${expected ?? "nothing"}, got [${messages}]` }];
    });
}

const report = (files, judge) =>
  files.flatMap((file) => judge(file).map(({ line, message }) => `${relative(ROOT, file)}:${line}: ${message}`));
const problems = new Set([...report(SAMPLES, misjudged), ...report(SOURCES, faults)]);
if (problems.size) {
  console.error([...problems].join("\n"));
  console.error('If a use is guarded or harmless, comment on its line or the one before: "above the floor: REASON".');
  process.exitCode = 1;
}
