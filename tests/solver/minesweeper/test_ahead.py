from dataclasses import replace
from random import Random

import pytest

from solver.core.grid import Size
from solver.core.play import Move
from solver.minesweeper import rules
from solver.minesweeper.ahead import ROUNDS, ahead
from solver.minesweeper.game import MINESWEEPER
from solver.minesweeper.puzzle import Minefield, neighbours_in
from tests.playing import generated, winning_moves


def counted(puzzle, view):
    """One round, a number at a time, from nothing but the view."""
    clues = [
        (int(shows), {near for near in around if not view[near].isdigit()})
        for shows, around in zip(view, neighbours_in(puzzle.size), strict=True)
        if shows.isdigit()
    ]
    mines = {cell for number, covered in clues if len(covered) == number for cell in covered}
    for number, covered in clues:
        if len(covered & mines) == number:
            for cell in covered - mines:
                for action in ("unflag", "reveal"):
                    view = rules.apply(puzzle, view, Move(action, *divmod(cell, puzzle.size.width)))
    return view


def positions(size, count):
    """Boards with some cells revealed, and flags that are as often wrong as right."""
    rng = Random(0)
    for _ in range(count):
        layout = "." + "".join(rng.choices(".*", (5, 1), k=size.area - 1))
        puzzle, view = Minefield(size, layout, (0, 0)), "H" * size.area
        for cell in rng.choices(range(size.area), k=1 + size.area // 5):
            action = "reveal" if layout[cell] == "." and rng.random() < 0.8 else "flag"
            view = rules.apply(puzzle, view, Move(action, *divmod(cell, size.width)))
        yield puzzle, view


@pytest.mark.parametrize("size", ["1x1", "1x9", "9x1", "2x7", "5x5", "30x16"])
def test_what_is_told_is_just_what_a_few_rounds_of_counting_show(size):
    for puzzle, view in positions(Size.parse(size), 60):
        expected = view
        for _ in range(ROUNDS):
            expected = counted(puzzle, expected)
        assert ahead(puzzle, view) == expected


@pytest.mark.parametrize("flags", ["HHH", "HFH", "FHH"])
def test_a_cell_that_needs_two_clues_is_not_told_even_beside_its_flag(flags):
    one_one_one = Minefield(Size(3, 2), "..." + ".*.", (0, 0))
    assert ahead(one_one_one, "111" + flags) == "111" + flags


def test_moving_a_mine_that_counting_does_not_reach_changes_nothing_that_is_told():
    twins = 0
    for puzzle, view in positions(Size(9, 9), 100):
        told = ahead(puzzle, view)
        for cell, around in enumerate(neighbours_in(puzzle.size)):
            if not any(told[near].isdigit() for near in (cell, *around)):
                other = "." if puzzle.layout[cell] == "*" else "*"
                layout = puzzle.layout[:cell] + other + puzzle.layout[cell + 1 :]
                assert ahead(replace(puzzle, layout=layout), view) == told
                twins += 1
    assert twins > 100


def test_a_page_two_moves_behind_knows_most_of_the_reveals_of_an_expert_proof():
    known = []
    for vetted in generated("minesweeper/30x16-99", 5):
        puzzle = MINESWEEPER.read(vetted.record)
        views = [rules.start(puzzle)] * 3
        for move in winning_moves(MINESWEEPER, puzzle):
            cell = move.index_in(puzzle.size)
            if views[-1][cell] == "H":
                known.append(ahead(puzzle, views[-3])[cell] != "H")
                views.append(rules.apply(puzzle, views[-1], move))
    assert sum(known) / len(known) >= 0.85
