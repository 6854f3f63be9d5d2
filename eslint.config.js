import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-unused-vars": ["error", { argsIgnorePattern: "^_" }] } },
  { files: ["src/**/*.js", "web/studio/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["web/npm/**/*.{js,mjs}"], languageOptions: { globals: globals.node } },
  // Tests also hold functions that run in a page.
  { files: ["tests/**/*.{js,mjs}", "bench/**/*.{js,mjs}"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
