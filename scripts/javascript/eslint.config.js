// @ts-check
import js from "@eslint/js";
import globals from "globals";

const PARSES_HTML = "Build elements with `h`, so that text from a feed stays text.";

export default [
  js.configs.recommended,
  {
    languageOptions: {
      ecmaVersion: 2022, // what Safari runs on iOS 16.4
      globals: { ...globals.browser, ...globals.serviceworker },
    },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: PARSES_HTML,
        })),
      ],
    },
  },
  { files: ["pria/extension/**"], languageOptions: { globals: globals.webextensions } },
];
