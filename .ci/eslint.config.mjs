import js from "@eslint/js";
import globals from "globals";

// These scripts are older than this check, and are left as they are.
const older = [
  "gallery/editing/curation/static/curation/editor.js",
  "gallery/editing/curation/static/curation/tiles.js",
  "gallery/site/static/gallery/js/analysis.js",
  "gallery/site/static/gallery/js/copying.js",
  "gallery/site/static/gallery/js/freeplay.js",
  "gallery/site/static/gallery/js/memory.js",
  "gallery/site/static/gallery/js/odds.js",
  "gallery/site/static/gallery/js/play/board.js",
  "gallery/site/static/gallery/js/play/cursor.js",
  "gallery/site/static/gallery/js/print.js",
  "gallery/site/static/gallery/js/requests.js",
  "gallery/site/static/gallery/js/site.js",
  "gallery/site/static/gallery/js/stepper.js",
];

export default [
  { ignores: older },
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "module", globals: { ...globals.browser, htmx: "readonly" } },
    rules: { ...js.configs.recommended.rules, eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["tests/node/*.js"], languageOptions: { globals: globals.node } },
];
