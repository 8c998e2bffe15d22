// A sheet is one puzzle's part of a page, as the server sent it, which can be shown at any time.

import { dataOf, parts } from "../state.js";

/**
 * The sheets of a page or a fragment, before any script has changed them. A game that cannot be
 * played without the server has none.
 * @param {ParentNode} root
 * @param {string} [address] Where they came from, for one that does not say where it belongs.
 * @returns {Sheet[]}
 */
export function sheetsIn(root, address = location.pathname + location.search) {
  return parts(root, "foothold-play:not([data-needs-server])").map((play) => {
    const page = /** @type {HTMLElement | null} */ (play.closest(".board-page"));
    const [onward] = parts(play, "a[data-onward][data-play]");
    const { url = address, title = (root.querySelector("title") ?? document.querySelector("title"))?.textContent ?? "", name, parent = "" } = page?.dataset ?? {};
    const { subject, release } = dataOf(play);
    return {
      subject, release, url, title, parent,
      name: name ?? title.replace(/ · [^·]*$/, ""),
      next: onward?.getAttribute("href") ?? "",
      drifts: Boolean(onward?.matches("[data-drifts]")),
      html: page?.outerHTML ?? `<article class="board-page">${play.outerHTML}</article>`,
    };
  });
}
