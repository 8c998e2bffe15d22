import hashlib
from random import Random

import numpy as np
import pytest

from solver.core.families import SPLITS, families_of, family_fields, family_of, splits_of
from solver.core.grid import Size
from solver.games import GAMES
from solver.minesweeper.puzzle import Minefield
from solver.nonogram.puzzle import Nonogram
from tests.games import WITH_CENSUS

MINESWEEPER, NONOGRAM = GAMES["minesweeper"], GAMES["nonogram"]
SIZES = [Size(2, 2), Size(3, 4), Size(7, 2), Size(5, 5), Size(6, 5), Size(5, 6), Size(6, 6)]


def minefield(rows):
    return Minefield(Size(len(rows[0]), len(rows)), "".join(rows).replace("#", "*"), (0, 0))


def nonogram(rows):
    return Nonogram.from_picture(Size(len(rows[0]), len(rows)), "".join(rows).replace(".", "x"))


def turned_and_mirrored(rows):
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        yield from (rows, rows[::-1])


def grid(size, bits):
    return size.rows("".join(".#"[bits >> cell & 1] for cell in range(size.area)))


BOTH = pytest.mark.parametrize(
    ("game", "puzzle_of"), [(MINESWEEPER, minefield), (NONOGRAM, nonogram)], ids=list(WITH_CENSUS)
)


@pytest.mark.parametrize(
    ("game", "puzzle", "text", "family", "split"),
    [
        (
            MINESWEEPER,
            minefield(["..#.", "....", "...#"]),
            "minesweeper 4x3 *... .... .*..",
            "7501dcc8191ec081",
            "test",
        ),
        (
            NONOGRAM,
            nonogram(["#.#", "..."]),
            "nonogram 3x2 0 1,1 1 0 1",
            "a527a2aea133b426",
            "train",
        ),
    ],
    ids=list(WITH_CENSUS),
)
def test_a_family_is_for_ever_the_hash_that_the_manual_gives(game, puzzle, text, family, split):
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == family
    assert family_fields(game, puzzle) == {"family": family, "split": split}


def test_the_last_decimal_digit_of_a_family_is_for_ever_its_split():
    places = splits_of(np.array([2**64 - 16 + digit for digit in range(10)], np.uint64))
    assert [SPLITS[place] for place in places] == ["train"] * 8 + ["validation", "test"]


@BOTH
@pytest.mark.parametrize("size", [Size(1, 1), Size(9, 1), Size(4, 4), Size(16, 30)], ids=str)
def test_turned_and_mirrored_copies_are_of_one_family(game, puzzle_of, size):
    dice = Random(1)
    for _ in range(10):
        copies = turned_and_mirrored(grid(size, dice.getrandbits(size.area)))
        assert len({family_of(game, puzzle_of(rows)) for rows in copies}) == 1


@BOTH
def test_nothing_else_is_of_one_family(game, puzzle_of):
    grids = [
        grid(size, bits) for size in (Size(3, 3), Size(2, 4)) for bits in range(1 << size.area)
    ]
    orbits = {frozenset(map(puzzle_of, turned_and_mirrored(rows))) for rows in grids}
    assert len({family_of(game, puzzle_of(rows)) for rows in grids}) == len(orbits)


def test_every_start_on_a_layout_is_of_one_family():
    puzzles = [Minefield(Size(5, 1), "..*..", (0, column)) for column in (0, 1, 4)]
    assert len({family_of(MINESWEEPER, puzzle) for puzzle in puzzles}) == 1


@BOTH
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_many_keys_at_once_have_the_families_that_each_has_alone(game, puzzle_of, size):
    dice = Random(2)
    keys = [0, (1 << size.area) - 1, *(dice.getrandbits(size.area) for _ in range(200))]
    copies = game.exporting.least_copies(size, np.array(keys, np.uint64))
    alone = [family_of(game, puzzle_of(grid(size, key))) for key in keys]
    assert families_of(game, copies.texts()).tolist() == alone
    assert len({*zip(copies.codes.tolist(), alone, strict=True)}) == len({*alone})


@pytest.mark.parametrize("size", [Size(6, 5), Size(6, 6)], ids=str)
def test_keys_of_over_32_bits_have_the_views_and_families_of_their_puzzles(size):
    dice, puzzles = Random(3), []
    while len(puzzles) < 100:
        board = minefield(grid(size, dice.getrandbits(size.area) & dice.getrandbits(size.area)))
        puzzles += [Minefield(size, board.layout, start) for start, _ in board.openings()]
    keys = np.array([*map(MINESWEEPER.surveyor.key_of, puzzles)], np.uint64)
    words, picks = MINESWEEPER.exporting.views(size, keys)
    views = ["".join(words[pick] for pick in rows) for rows in picks]
    assert views == [*map(MINESWEEPER.rules.start, puzzles)]
    families = families_of(MINESWEEPER, MINESWEEPER.exporting.least_copies(size, keys).texts())
    assert families.tolist() == [family_of(MINESWEEPER, puzzle) for puzzle in puzzles]
