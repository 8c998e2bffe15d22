// N or F2 gives up whatever is on the board, without a question, and deals a new game.

import { closest, part } from "../play/state.js";

const play = /** @type {Play} */ (part(document, "foothold-play"));

document.addEventListener("keydown", (event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
  if (!isPlain || !["n", "N", "F2"].includes(event.key) || closest(event, "dialog, input, textarea, select")) return;
  event.preventDefault();
  const go = play.session?.go;
  // A board that has not been touched is a new game already.
  if (!event.repeat && (go?.count || go?.gestures.length)) play.restart();
});
