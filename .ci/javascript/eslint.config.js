import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

// What tsconfig.json excludes is still as 0.1.0 wrote it. Take a file off that list when you rewrite it.
const { exclude } = JSON.parse(readFileSync(new URL("tsconfig.json", import.meta.url), "utf8"));

export default [
  { ignores: exclude.map((path) => path.replace("../../", "")) },
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script", globals: { ...globals.browser, Idiomorph: "readonly" } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
