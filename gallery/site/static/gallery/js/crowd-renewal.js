// Bringing shared progress up to date while one of its links is in use.

/** Renew the feed around the row in use, which stays under the pointer or keeps the focus. */
export function renewFeed(feed, fresh) {
  const hovered = matchMedia("(hover)").matches && feed.querySelector("li:has(a:hover)");
  const focused = feed.querySelector("li:focus-within");
  const rows = [...fresh.children];
  const { length } = rows;
  const shown = [...feed.children].filter((row) => row.offsetParent).length;
  for (const row of new Set([focused, hovered].filter(Boolean))) {
    const twin = rows.findIndex(({ dataset }) => dataset.solve === row.dataset.solve);
    // Once a solve has left the feed, nothing says that its player may still be named.
    row.querySelector("span").replaceWith(rows[twin]?.querySelector("span") ?? unnamed());
    const latest = twin < 0 ? shown - 1 : Math.min(twin, shown - 1);
    if (twin >= 0) rows.splice(twin, 1);
    rows.splice(row === hovered ? [...feed.children].indexOf(row) : latest, 0, row);
  }
  const anchor = focused || hovered;
  for (const row of [...feed.children]) if (row !== anchor) row.remove();
  anchor.before(...rows.slice(0, rows.indexOf(anchor)));
  anchor.after(...rows.slice(rows.indexOf(anchor) + 1, length));
}

function unnamed() {
  return Object.assign(document.createElement("span"), { textContent: "Solved earlier" });
}

/** Renew each part of the map where it stands. */
export function renewMap(map, fresh) {
  for (const [place, part] of [...fresh.children].entries()) {
    const old = map.children[place] ?? map.appendChild(part.cloneNode());
    for (const name of ["href", "style", "title"]) old.setAttribute(name, part.getAttribute(name));
  }
  for (const spare of [...map.children].slice(fresh.children.length)) spare.remove();
}
