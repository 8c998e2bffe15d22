// A collection's members as tiles. The field of addresses is what is saved, and the tiles edit it.

const SERIES = /[a-z][a-z0-9-]*\/(?:\d+[x×]\d+(?:-\d+)?|pictures)\//gi;
const BARE_NUMBER = /^[^\w#]*(?=#?[1-9][^\s/]*(?:\s|$))/;

const list = document.querySelector(".tiles[data-field]");
if (list) arrange(list, document.getElementById(list.dataset.field));

/** A bare number is of the series before it, so its line must say which before any line moves. */
function withSeries(lines) {
  let series = "";
  return lines.map((line) => {
    const whole = line.replace(BARE_NUMBER, series);
    series = whole.match(SERIES)?.at(-1) ?? series;
    return whole;
  });
}

function arrange(list, field) {
  const tiles = new Map([...list.children].map((tile) => [tile.dataset.address, tile]));
  const written = () => [...new Set(withSeries(field.value.split("\n").map((line) => line.trim()).filter(Boolean)))];
  const follow = () => list.replaceChildren(...written().flatMap((address) => tiles.get(address) ?? []));

  /** Addresses that were typed in have no tile until they are saved, and keep their lines. */
  function write() {
    const order = [...list.children].map((tile) => tile.dataset.address);
    field.value = written().flatMap((address) => (tiles.has(address) ? (order.shift() ?? []) : address)).join("\n");
  }

  follow();
  field.addEventListener("input", follow);

  list.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    const tile = target.closest("li");
    const { previousElementSibling: previous, nextElementSibling: next } = tile;
    // The neighbour moves and not the tile, whose button would lose the focus.
    if (target.value === "earlier" && previous) tile.after(previous);
    if (target.value === "later" && next) tile.before(next);
    if (target.value === "remove") {
      tile.remove();
      (next ?? previous)?.querySelector("[value=remove]").focus();
    }
    write();
  });

  let dragged = null;
  list.addEventListener("dragstart", ({ target }) => {
    dragged = target.closest?.("li");
    dragged?.classList.add("dragged");
  });
  list.addEventListener("dragover", (event) => {
    if (!dragged) return;
    event.preventDefault();
    const over = event.target.closest("li");
    if (!over || over === dragged) return;
    const isAhead = dragged.compareDocumentPosition(over) & Node.DOCUMENT_POSITION_FOLLOWING;
    over[isAhead ? "after" : "before"](dragged);
  });
  list.addEventListener("drop", (event) => event.preventDefault());
  list.addEventListener("dragend", () => {
    dragged?.classList.remove("dragged");
    dragged = null;
    write();
  });
}
