// Paths are from the top of the repository, where `npm run lint` runs it.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["src/pages/assets/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/node/*.js"], languageOptions: { globals: globals.node } },
];
