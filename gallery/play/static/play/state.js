// Reading the server's fragments, and finding the parts of a page.

import { clockAt } from "./clock.js";

/**
 * The element that a template is sure to have.
 * @param {ParentNode} root
 * @param {string} selector
 */
export const part = (root, selector) => /** @type {HTMLElement} */ (root.querySelector(selector));

/** @type {(root: ParentNode, selector: string) => HTMLElement[]} */
export const parts = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @type {(event: Event, selector: string) => HTMLElement | null} */
export const closest = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** An element's data attributes, of which the caller knows which are there. */
export const dataOf = (/** @type {HTMLElement} */ element) => /** @type {Record<string, string>} */ (element.dataset);

/**
 * HTML as elements that load nothing and do nothing until they join the page.
 * @param {string} html
 */
export const parsed = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;

/**
 * The state that some part of a page or an answer holds.
 * @param {ParentNode} root
 * @returns {State | undefined}
 */
export function stateIn(root) {
  const [element] = parts(root, "[data-count][data-puzzle]");
  if (!element) return undefined;
  const data = dataOf(element);
  const { id = "", subject, view, ahead, start = "", shown } = data;
  const outcome = /** @type {Outcome} */ (data.outcome);
  const isPaused = "paused" in data;
  return {
    id, subject, view, outcome, ahead, start, shown, element,
    ordinal: Number(data.ordinal),
    count: Number(data.count),
    clicks: Number(data.clicks),
    clock: clockAt(Number(data.elapsed), outcome === "playing" && "started" in data && !isPaused, isPaused),
    puzzle: JSON.parse(data.puzzle),
    isOpen: "start" in data,
    isRanked: "ranked" in data,
  };
}
