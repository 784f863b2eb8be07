import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

const TABLET = "scoring/tablet/static/scoring/tablet";
const [WORKER, SERVICE_WORKER] = [`${TABLET}/worker.js`, `${TABLET}/*service-worker.js`];
const WORKERS = [WORKER, SERVICE_WORKER];

// What tsconfig.json excludes is not ours, or is a worker (see tsconfig.worker.json), or is still as 0.1.0 wrote it.
// Take a file off that list when you rewrite it.
const { exclude } = JSON.parse(readFileSync(new URL("tsconfig.json", import.meta.url), "utf8"));

export default [
  { ignores: exclude.map((path) => path.replace("../../", "")).filter((path) => !WORKERS.includes(path)) },
  js.configs.recommended,
  { languageOptions: { sourceType: "script" }, rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: WORKERS, languageOptions: { globals: { ...globals.browser, Idiomorph: "readonly", htmx: "readonly" } } },
  { files: [`${TABLET}/*.js`], ignores: [SERVICE_WORKER], languageOptions: { sourceType: "module" } },
  { files: [WORKER], languageOptions: { globals: globals.worker } },
  { files: [SERVICE_WORKER], languageOptions: { globals: globals.serviceworker } },
];
