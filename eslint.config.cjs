const js = require("@eslint/js");
const globals = require("globals");
const typescript = require("typescript-eslint");

module.exports = [
  // app.js is older than this check, and stays outside it.
  { ignores: ["target/", "fuzz/", "dist/", "solver/wasm/built/", "solver/web/assets/app.js"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { files: ["solver/web/assets/*.js", "solver/wasm/{site,tests/pages}/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["solver/wasm/tests/*.js", "releases/*/npm/*.js", "scripts/*.js"], languageOptions: { globals: globals.node } },
];
