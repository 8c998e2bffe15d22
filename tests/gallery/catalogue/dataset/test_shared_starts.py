"""What /dataset/ says of test boards that start like training boards."""

import random
from itertools import islice, product

import pytest

import solver
from solver.minesweeper.game import MINESWEEPER

SAMPLE, TRIES = 40, 200


def record_of(width, layout, start):
    rows = ["".join(layout[at : at + width]) for at in range(0, len(layout), width)]
    size = {"width": width, "height": len(rows)}
    return {"kind": "minesweeper", **size, "rows": rows, "start": [*divmod(start, width)]}


def around(cell, width, height):
    row, column = divmod(cell, width)
    near = product(range(row - 1, row + 2), range(column - 1, column + 2))
    return {y * width + x for y, x in near if 0 <= y < height and 0 <= x < width}


def census_sample(width, height, dice):
    """Puzzles of the census, each as likely as any other, with their views and families."""
    blocks = [around(cell, width, height) for cell in range(width * height)]
    while True:
        start = dice.randrange(len(blocks))
        # This is the chance of a zero there, beside that of a corner.
        if dice.random() >= 2 ** (4 - len(blocks[start])):
            continue
        layout = ["." if at in blocks[start] else dice.choice(".*") for at in range(len(blocks))]
        found = solver.certify(record_of(width, layout, start))
        if found["verdict"] == "no-guess":
            view = MINESWEEPER.rules.start(MINESWEEPER.read(found))
            if view.index("0") == start:
                yield layout, start, view, found["family"]


def has_twin_in_training(width, height, dice, layout, start, view, family):
    """It changes only cells that no number sees, so it may miss a twin but never invents one."""
    seen = [around(cell, width, height) for cell, shows in enumerate(view) if shows != "H"]
    unseen = sorted(set(range(len(view))).difference(*seen))
    for _ in range(TRIES if unseen else 0):
        other = list(layout)
        for cell in dice.choices(unseen, k=3):
            other[cell] = dice.choice(".*")
        twin = solver.certify(record_of(width, other, start))
        if (twin["verdict"], twin["split"]) == ("no-guess", "train") and twin["family"] != family:
            return True
    return False


@pytest.mark.slow
@pytest.mark.parametrize("height", [5, 6])
def test_nearly_all_boards_six_wide_start_like_a_training_board_of_another_family(height):
    dice = random.Random(0)
    sample = islice(census_sample(6, height, dice), SAMPLE)
    shared = sum(has_twin_in_training(6, height, dice, *puzzle) for puzzle in sample)
    assert shared > 0.9 * SAMPLE


def test_the_page_says_so_of_each_census(client, mines):
    page = client.get("/dataset/").text
    assert "95% of the 5x5 Minesweeper test starts also occur in training" in page
    assert "So do nearly all those of the 6x5 and the 6x6" in page
