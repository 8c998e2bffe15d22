// What a card says of its puzzle, and how that changes while its wall is open.

import { settings } from "../gallery/js/memory.js";
import { parsed, part, parts } from "../play/state.js";

const SECTION = 100;
const MOST_SEEN = 50;

/** @type {WeakMap<HTMLElement, HTMLElement>} The server's last word on each card that has been played. */
export const states = new WeakMap();

/** @type {(root: ParentNode, subject: string) => HTMLElement[]} */
export const cardsAt = (root, subject) => parts(root, `.card[data-subject="${subject}"]`);

export const linkOf = (/** @type {HTMLElement} */ card) => /** @type {HTMLAnchorElement} */ (card.matches("a") ? card : part(card, "a.caption"));

export const numberOf = (/** @type {HTMLElement} */ card) => Number(card.dataset.number);

export const sectionAt = (/** @type {number} */ number) => Math.ceil(number / SECTION);

export const sectionOf = (/** @type {HTMLElement} */ card) => sectionAt(numberOf(card));

export const seriesOf = (/** @type {HTMLElement} */ card) => (card.dataset.subject ?? "").replace(/\/\d+$/, "");

/** Whether it is itself a board that its player has yet to win. */
export const isBoard = (/** @type {HTMLElement} */ card) => card.matches("[data-puzzle]:not(.solved)");

/** Whether it is a board that its wall's view shows as unsolved. */
export const isOpen = (/** @type {HTMLElement} */ card) => isBoard(card) && !card.matches("[data-view=together] .fallen") && card.offsetWidth > 0;

/** Whether it shows the answer to a puzzle that only others have solved. */
export const showsAnswer = (/** @type {HTMLElement} */ card) => card.matches("[data-view=together] .fallen:not(.live)") && Boolean(card.querySelector(".answer svg"));

/** @type {() => string[]} */
const seen = () => settings.recall("seen") ?? [];

/** Its puzzle is being begun from its answer. That lasts into another tab. @param {HTMLElement} card */
export const noteSeen = (card) => settings.keep("seen", [...seen(), card.dataset.subject].slice(-MOST_SEEN));

export const wasSeen = (/** @type {string} */ subject) => seen().includes(subject);

/**
 * Someone has solved its puzzle. It changes where it stands, so that it loses no press or focus.
 * @param {HTMLElement} card
 * @param {{first: boolean, by: string, picture: string}} news
 */
export function fall(card, { first, by, picture }) {
  const [frame] = parts(card, ".answer");
  if (frame && picture && !frame.firstElementChild) frame.append(parsed(picture));
  card.classList.remove("playing");
  if (first) for (const name of parts(card, ".by b:empty")) name.textContent = by || (card.matches(".solved") ? "" : "Someone");
  if (!card.matches(".solved, .fallen")) card.classList.add("fallen", "falling");
}

/** The player has won it on the wall. @param {HTMLElement} card */
export function win(card) {
  card.classList.remove("fallen", "playing");
  card.classList.add("solved", "falling");
  linkOf(card).toggleAttribute("data-play", true);
}
