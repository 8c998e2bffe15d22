// Zoom buttons, for boards that are too large to be both whole and comfortable.

const FACTOR = 1.25;
const [FURTHEST, NEAREST] = [-4, 4];
const SMALL_BOARD = 81;

export function zoomable(board) {
  const viewport = board.table.parentElement;
  let level = 0;
  for (const control of board.root.querySelectorAll("[data-zoom-controls]")) {
    control.hidden = board.cells.length <= SMALL_BOARD && Math.max(board.width, board.height) < 10;
  }
  board.root.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-zoom]");
    if (!button) return;
    // What is in the middle stays in the middle.
    const across = (viewport.scrollLeft + viewport.clientWidth / 2) / viewport.scrollWidth;
    const down = (viewport.scrollTop + viewport.clientHeight / 2) / viewport.scrollHeight;
    level = Math.max(FURTHEST, Math.min(NEAREST, level + Number(button.dataset.zoom)));
    board.table.style.setProperty("--zoom", FACTOR ** level);
    viewport.scrollTo(across * viewport.scrollWidth - viewport.clientWidth / 2, down * viewport.scrollHeight - viewport.clientHeight / 2);
  });
}
