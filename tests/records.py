"""A few small puzzles, as records."""


def frame(side):
    clues = [[side], *[[1, 1]] * (side - 2), [side]]
    size = {"kind": "nonogram", "width": side, "height": side}
    return size | {"row_clues": clues, "column_clues": clues}


FRAME = frame(6)
SMALL_FRAME = frame(4)
AMBIGUOUS = frame(2) | {"row_clues": [[1], [1]], "column_clues": [[1], [1]]}
BOARD = {
    "kind": "minesweeper",
    "width": 6,
    "height": 5,
    "rows": ["......", "......", "....*.", "......", "*....*"],
    "start": [0, 0],
}
