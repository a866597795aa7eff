import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-console": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...markupSinks.map((property) => ({ property, message: "Build nodes with h()." })),
      ],
    },
  },
  {
    files: ["**/boot.js"],
    languageOptions: { ecmaVersion: 2015 },
    rules: { "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
  { files: ["**/sw.js"], languageOptions: { globals: globals.serviceworker } },
];
