import js from "@eslint/js";
import globals from "globals";

const vendored = { htmx: "readonly", Idiomorph: "readonly" };

export default [
  { ignores: [".venv/", "dist/", "companion/static/vendor/", "tests/browser/"] },
  js.configs.recommended,
  {
    rules: { eqeqeq: "error", "prefer-const": "error" },
  },
  {
    files: ["companion/static/js/**"],
    languageOptions: { globals: { ...globals.browser, ...vendored } },
  },
  {
    files: ["pocket/*.js"],
    ignores: ["pocket/{service-worker,shelf,worker}.js"],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["pocket/{shelf,worker}.js"],
    languageOptions: { globals: globals.worker },
  },
  {
    files: ["pocket/service-worker.js"],
    languageOptions: { globals: globals.serviceworker, sourceType: "script" },
  },
  {
    // This one tells old browsers that they are too old, so it must be in a language that they read.
    files: ["pocket/fit.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
  {
    files: ["scripts/**", "tests/js/**"],
    languageOptions: { globals: globals.node },
  },
];
