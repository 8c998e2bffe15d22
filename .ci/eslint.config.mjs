import js from "@eslint/js";
import globals from "globals";

// These scripts are older than this check, and are left as they are.
const older = [
  "gallery/curation/static/curation/editor.js",
  "gallery/curation/static/curation/tiles.js",
  "gallery/static/gallery/js/analysis.js",
  "gallery/static/gallery/js/copying.js",
  "gallery/static/gallery/js/crowd.js",
  "gallery/static/gallery/js/freeplay.js",
  "gallery/static/gallery/js/memory.js",
  "gallery/static/gallery/js/odds.js",
  "gallery/static/gallery/js/play/board.js",
  "gallery/static/gallery/js/play/clock.js",
  "gallery/static/gallery/js/play/cursor.js",
  "gallery/static/gallery/js/print.js",
  "gallery/static/gallery/js/requests.js",
  "gallery/static/gallery/js/site.js",
  "gallery/static/gallery/js/stepper.js",
  "gallery/static/gallery/js/theatre.js",
  "gallery/static/gallery/js/wall.js",
];

export default [
  { ignores: older },
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "module", globals: { ...globals.browser, htmx: "readonly" } },
    rules: { ...js.configs.recommended.rules, eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
