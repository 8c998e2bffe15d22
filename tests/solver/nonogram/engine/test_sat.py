import random
import threading
from collections import defaultdict
from itertools import islice, product

import pytest
from pysat import solvers

from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, Meter, OutOfBudget
from solver.nonogram.engine import sat
from solver.nonogram.puzzle import Nonogram
from tests.nonograms import random_picture, random_puzzle


def blank(puzzle):
    return "?" * puzzle.size.area


def test_it_finds_exactly_the_pictures_that_have_the_clues():
    size, pictures = Size(4, 3), defaultdict(list)
    for picture in map("".join, product("#x", repeat=size.area)):
        pictures[Nonogram.from_picture(size, picture)].append(picture)
    dice, puzzles, counts = random.Random(1), list(pictures), set()
    for puzzle in dice.sample(puzzles, 200):
        for columns in (puzzle, dice.choice(puzzles)):
            mixed = Nonogram(puzzle.row_clues, columns.column_clues)
            found = sorted(sat.solutions(mixed, blank(mixed), Meter(WEB_BUDGET)))
            assert found == pictures.get(mixed, [])
            counts.add(len(found))
    assert counts >= {0, 1, 2}


@pytest.mark.parametrize("shape", ["9x9", "14x6", "70x3"])
def test_marks_keep_just_the_solutions_that_have_them(shape):
    dice, size = random.Random(2), Size.parse(shape)
    for _ in range(20):
        picture = random_picture(dice, size, 0.55)
        puzzle = Nonogram.from_picture(size, picture)
        view = "".join(cell if dice.random() < 0.5 else "?" for cell in picture)
        found = list(sat.solutions(puzzle, view, Meter(WEB_BUDGET)))
        assert found.count(picture) == 1
        for each in found:
            assert Nonogram.from_picture(size, each) == puzzle
            assert all(mark in ("?", cell) for mark, cell in zip(view, each, strict=True))


def test_every_machine_spends_the_same():
    puzzle, meter = random_puzzle(random.Random(3), Size(25, 25), 0.35), Meter(WEB_BUDGET)
    assert len(list(islice(sat.solutions(puzzle, blank(puzzle), meter), 2))) == 2
    assert WEB_BUDGET - meter.left == 700_090


def test_it_stops_soon_after_its_budget_is_spent():
    puzzle, meter = random_puzzle(random.Random(1), Size(40, 40), 0.35), Meter(1_500_000)
    with pytest.raises(OutOfBudget):
        next(sat.solutions(puzzle, blank(puzzle), meter))
    assert -50_000 < meter.left < 0


def test_a_formula_that_the_budget_cannot_pay_for_is_never_written(monkeypatch):
    monkeypatch.delattr(solvers, "Minisat22")
    puzzle = Nonogram(((1,) * 25,) * 100, ((1,) * 25,) * 100)
    with pytest.raises(OutOfBudget):
        next(sat.solutions(puzzle, blank(puzzle), Meter(WEB_BUDGET)))


def test_other_threads_run_while_it_searches(monkeypatch):
    """Only another thread's interrupt can end this search before its budget does."""
    searching, engines = threading.Event(), []

    class Watched(solvers.Minisat22):
        def prop_budget(self, budget):
            super().prop_budget(budget)
            engines.append(self)
            searching.set()

    def interrupt():
        searching.wait()
        while not engines[0].accum_stats()["conflicts"]:
            pass
        engines[0].interrupt()

    monkeypatch.setattr(solvers, "Minisat22", Watched)
    puzzle, meter = random_puzzle(random.Random(1), Size(40, 40), 0.35), Meter(5 * WEB_BUDGET)
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(OutOfBudget):
        next(sat.solutions(puzzle, blank(puzzle), meter))
    assert meter.left > 0
