// Writes each covered cell's chance of a mine on a Minesweeper board.

/** A whole per cent, which passes no risk off as a certainty. */
function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (rounded === 0 && chance > 0) return "<1";
  if (rounded === 100 && chance < 1) return ">99";
  return String(rounded);
}

export function clearOdds(board) {
  for (const label of board.table.querySelectorAll(".odds")) {
    label.parentElement.removeAttribute("aria-description");
    label.remove();
  }
}

/** Show the odds that an element carries in data-odds: rows of chances, with null where revealed. */
export function showOdds(board, element) {
  clearOdds(board);
  JSON.parse(element.dataset.odds ?? "[]").flat().forEach((chance, index) => {
    if (chance === null) return;
    const label = document.createElement("span");
    label.className = `odds ${{ 0: "safe", 1: "mined" }[chance] ?? ""}`;
    label.textContent = percent(chance);
    label.style.setProperty("--chance", chance);
    board.cells[index].setAttribute("aria-description", `${label.textContent}% chance of a mine`);
    board.cells[index].append(label);
  });
}
