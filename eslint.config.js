import js from "@eslint/js";
import globals from "globals";

const vendored = { htmx: "readonly", Idiomorph: "readonly" };
const withoutDom = {
  AbortController: "readonly",
  Event: "readonly",
  EventTarget: "readonly",
  URLSearchParams: "readonly",
};
const outbox = "companion/static/js/outbox/**";

export default [
  { ignores: [".venv/", "dist/", "companion/static/vendor/"] },
  js.configs.recommended,
  {
    rules: { curly: ["error", "multi-line"], eqeqeq: "error", "prefer-const": "error" },
  },
  {
    files: ["companion/static/js/**"],
    ignores: [outbox],
    languageOptions: { globals: { ...globals.browser, ...vendored } },
  },
  {
    // The outbox is given its storage, clock, network and screen, so that Node.js can test it.
    files: [outbox],
    languageOptions: { globals: withoutDom },
    rules: {
      "no-restricted-globals": ["error", "Date", "globalThis"],
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: "^(?!\\./[\\w-]+\\.js$)",
              message: "The outbox imports only from its own folder.",
            },
          ],
        },
      ],
      "no-restricted-properties": ["error", { object: "Math", property: "random" }],
      "no-restricted-syntax": ["error", "ImportExpression"],
    },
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
    // This one tells old browsers that they are too old, so it must be in a language that they
    // read.
    files: ["pocket/fit.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
  {
    // Browser tests put these into the page, where they find each other on `window`.
    files: ["tests/browser/**"],
    languageOptions: { globals: { ...globals.browser, ...vendored }, sourceType: "script" },
  },
  {
    files: ["scripts/**", "tests/js/**"],
    languageOptions: { globals: globals.node },
  },
];
