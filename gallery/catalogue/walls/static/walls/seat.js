// Turning a card into a game, and back. The card's own board moves into a copy of its game's shell,
// so it needs no request, and the press that began it lands on the very same cell.

import { sheetsIn } from "../play/offline/sheets.js";
import { dataOf, part, parts } from "../play/state.js";
import { states } from "./cards.js";

/** The controls that the tray takes from the shell. The others stay hidden, and their keys work. */
const TOOLS = '.modes, [data-command="undo"], [data-command="hint"], [data-command="restart"][data-when="lost"]';
/** Clues that lie outside a board, such as the count of mines. */
const OUTER_CLUES = ".readouts [data-clue]";

/**
 * A copy of a shell that knows a card's puzzle and game, but still has the sample's board.
 * @param {HTMLElement} card
 * @param {HTMLTemplateElement} shell
 */
function shellFor(card, shell) {
  const copy = /** @type {DocumentFragment} */ (shell.content.cloneNode(true));
  const { subject, url, puzzle, start, shown } = dataOf(card);
  Object.assign(part(copy, "foothold-play").dataset, { subject, url });
  const blank = part(copy, "[data-count]");
  const known = states.get(card) ?? card.querySelector("template")?.content.firstElementChild;
  if (known) blank.replaceWith(known.cloneNode(true));
  else Object.assign(blank.dataset, { subject, puzzle, start, shown, view: start });
  return copy;
}

/**
 * A card's puzzle as a page of its own, which the device can keep without asking the server.
 * @param {HTMLElement} card One that is not live.
 * @param {HTMLTemplateElement} shell
 * @param {string} way Where Next leads from that page.
 */
export function sheetOf(card, shell, way) {
  const copy = shellFor(card, shell);
  const [page, play, onward] = [".board-page", "foothold-play", "a[data-onward]"].map((one) => part(copy, one));
  const name = (part(page, "h1").textContent = part(card, ".number").textContent);
  Object.assign(page.dataset, { url: dataOf(card).url, name, title: `${name} · ${dataOf(page).site}` });
  for (const piece of [OUTER_CLUES, ".viewport"]) parts(play, piece)[0]?.replaceWith(part(card, piece).cloneNode(true));
  onward.setAttribute("href", way);
  part(play, ".actions").prepend(onward);
  page.append(play);
  return sheetsIn(copy)[0];
}

/**
 * @param {HTMLElement} card
 * @param {HTMLTemplateElement} shell
 * @returns {Play}
 */
export function seat(card, shell) {
  const copy = shellFor(card, shell);
  const [play, tray, face] = [part(copy, "foothold-play"), part(copy, ".tray"), part(card, ".face")];
  play.className = "seated";
  for (const clue of parts(play, OUTER_CLUES)) clue.remove();
  part(play, ".viewport").remove();
  play.prepend(...face.children);
  part(tray, ".dock").prepend(...parts(play, TOOLS));
  part(tray, ".tray-line").append(part(play, "[data-settings]"));
  tray.prepend(part(play, ".talk"));
  play.append(tray);
  face.removeAttribute("aria-hidden");
  face.append(play);
  card.classList.add("live");
  return /** @type {Play} */ (play);
}

/**
 * Leave the card with a still copy of its board, which none of the game's listeners is on.
 * @param {HTMLElement} card
 * @param {Play} play
 */
export function unseat(card, play) {
  play.hints.clear();
  if (play.session) states.set(card, play.session.state.element);
  const face = part(card, ".face");
  face.replaceChildren(...parts(play, ":scope > :is(.readouts, .viewport)").map((one) => one.cloneNode(true)));
  for (const cell of parts(face, "[data-shows]")) cell.removeAttribute("tabindex");
  for (const line of parts(face, ".aimed")) line.classList.remove("aimed");
  face.setAttribute("aria-hidden", "true");
  card.dataset.outcome = play.dataset.outcome === "won" ? "won" : "";
  card.classList.remove("live", "leaving");
}
