import math
from dataclasses import replace

import pytest

from solver import certify
from solver.core.difficulty import HARDEST, THRESHOLDS, UNIT, cost_of, difficulty_of
from solver.core.limits import WEB_BUDGET
from solver.core.profile import Grade
from solver.games import GAMES
from solver.generation.recipe import Recipe, Shape
from tests.motions import copies_of


def test_whole_numbers_give_what_the_published_formula_does():
    edges = [edge + side for edge in THRESHOLDS[1:].tolist() for side in (-1, 0)]
    for strain in [*range(2000), *edges, 10**12]:
        published = 1 + math.floor(8 * math.log2(1 + strain / UNIT))
        assert difficulty_of(strain) == min(HARDEST, published)


def test_one_hard_step_alone_costs_more_than_a_long_run_of_plain_ones():
    assert cost_of(30, 1) > cost_of(30, 5) > 50 * cost_of(1, 10) > 0


@pytest.mark.parametrize(
    "series", ["minesweeper/5x4-5", "minesweeper/12x9-22", "nonogram/5x5", "nonogram/14x9"]
)
@pytest.mark.parametrize("grade", Grade)
def test_a_turned_or_mirrored_puzzle_keeps_its_difficulty_and_patterns(series, grade):
    kind, shape = series.split("/")
    puzzles = GAMES[kind].generator.generate(Recipe(Shape.parse(shape), grade), 0).puzzles[:4]
    assert puzzles
    for made in puzzles:
        copies = [certify(record) for record in (made.record, *copies_of(made.record))]
        assert {(copy["grade"], copy["difficulty"]) for copy in copies} == {
            (grade.slug, made.difficulty)
        }
        assert len({str(copy.get("patterns")) for copy in copies}) == 1


@pytest.mark.parametrize("series", ["minesweeper/9x9-20", "nonogram/10x10"])
def test_grading_alone_gives_all_that_certifying_does_but_the_certificate(series):
    kind, shape = series.split("/")
    game = GAMES[kind]
    for made in game.generator.generate(Recipe(Shape.parse(shape)), 0).puzzles[:30]:
        puzzle = game.read(made.record)
        whole = game.engine.certify(puzzle, WEB_BUDGET)
        assert game.engine.grade(puzzle, WEB_BUDGET) == replace(whole, certificate=[])
