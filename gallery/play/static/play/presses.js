// No control takes a press that was meant for the one that was there before it. This watches the
// whole page, and drops such a press before anything else hears of it.

import { closest } from "./state.js";

const CONTROLS = "a, button, summary, [data-shows]";
// A press so soon after another, and so near it, is the second half of a double click.
const [ECHO_MILLISECONDS, ECHO_PIXELS] = [500, 24];

/** @type {{control: Element, x: number, y: number, at: number} | null} The last press of a pointer. */
let pressed = null;
/** @type {{box: DOMRect, at: number} | null} */
let shielded = null;
/** @type {{target: EventTarget | null, at: number} | null} The last Enter or Space, if nothing has come since. */
let typed = null;
let isDropped = false;

/**
 * A board is about to give up its place. For a moment, a press there is still meant for it.
 * @param {DOMRect} box
 */
export function shield(box) {
  shielded = { box, at: performance.now() };
}

/** @type {(box: DOMRect, event: MouseEvent) => boolean} */
export const holds = (box, { clientX: x, clientY: y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

const isRecent = (/** @type {{at: number}} */ { at }) => performance.now() - at < ECHO_MILLISECONDS;

function drop(/** @type {Event} */ event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Whether it comes hard on a press whose control has since left that spot. */
function isEcho(/** @type {PointerEvent} */ event) {
  if (!pressed || !isRecent(pressed) || Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > ECHO_PIXELS) return false;
  return !pressed.control.contains(document.elementFromPoint(pressed.x, pressed.y));
}

addEventListener("pointerdown", (event) => {
  const control = closest(event, CONTROLS);
  const isShielded = shielded && isRecent(shielded) && holds(shielded.box, event);
  typed = null;
  isDropped = Boolean(control && (isShielded || isEcho(event)));
  if (isDropped) drop(event);
  else pressed = control && { control, x: event.clientX, y: event.clientY, at: performance.now() };
}, { capture: true });

addEventListener("pointerup", () => {
  if (pressed && !isDropped) pressed.at = performance.now();
}, { capture: true });

addEventListener("click", (event) => {
  if (isDropped && event.detail) drop(event);
  // A control that was pressed on purpose ends the moment.
  else if (event.isTrusted && closest(event, "a, button")) shielded = null;
}, { capture: true });

addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key) || closest(event, "input, textarea, select")) typed = null;
  else if (typed && typed.target !== event.target && (event.repeat || isRecent(typed))) drop(event);
  else typed = { target: event.target, at: performance.now() };
}, { capture: true });

// The focus may move only when the server has answered, and the moment runs from then.
addEventListener("focusin", () => {
  if (typed) typed.at = performance.now();
});
