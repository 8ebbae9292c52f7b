// Run from the root of the repository, since the page's scripts lie outside this folder.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/uplot/", "target/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["tests/**", "bench/**"], languageOptions: { globals: globals.node } },
];
