from dataclasses import replace
from itertools import islice

import pytest

from solver.core.limits import Refusal
from solver.core.profile import Grade
from solver.games import GAMES
from solver.generation import streams
from solver.generation.recipe import Generated, Recipe, Shape
from solver.generation.streams import drawn, generated, vetted
from solver.runtime.runners import read_ahead
from tests.records import AMBIGUOUS

MINESWEEPER = GAMES["minesweeper"]
BEGINNER = Recipe(Shape.parse("9x9-10"))
SMALL_BUDGET = 1_000_000


def eager(function, tasks):
    """A runner that takes tasks before their turn, as the parallel ones do."""
    return read_ahead(map(function, tasks), lambda: 5)


def first(count, seed=1):
    return list(islice(drawn(MINESWEEPER, BEGINNER, seed), count))


@pytest.mark.parametrize("slug", ["minesweeper/9x9-10", "minesweeper/9x9-33", "nonogram/8x6"])
def test_vetting_changes_nothing_of_what_is_drawn(slug):
    kind, shape = slug.split("/")
    order = GAMES[kind], Recipe(Shape.parse(shape)), 1
    checked = [Generated(**vars(each)) for each in generated(*order, 60, runner=eager)]
    assert checked == list(islice(drawn(*order), 60))


def test_near_seeds_share_no_puzzles():
    records = [repr(puzzle.record) for seed in (-1, 0, 1, 2**64) for puzzle in first(5000, seed)]
    assert len(set(records)) == len(records)


def test_no_more_are_vetted_than_are_wanted(monkeypatch):
    calls = []
    monkeypatch.setattr(
        streams, "vet", lambda *given, vet=streams.vet: calls.append(1) or vet(*given)
    )
    assert len(list(generated(MINESWEEPER, BEGINNER, 1, 3, runner=eager))) == len(calls) == 3


def test_a_small_recipe_gives_each_of_its_puzzles_once_and_then_a_refusal():
    found = []
    stream = generated(MINESWEEPER, Recipe(Shape.parse("4x4-2")), 1, 999, SMALL_BUDGET, eager)
    with pytest.raises(Refusal, match="there may be only the 140 found"):
        found.extend(repr(puzzle.record) for puzzle in stream)
    assert len(found) == len(set(found)) == 140


@pytest.mark.parametrize(
    ("kind", "recipe", "cause"),
    [
        ("minesweeper", Recipe(Shape.parse("3x3-2"), Grade.EVIL), "evil 3x3 .* rarely or never"),
        ("minesweeper", Recipe(Shape.parse("3x3-4"), None, "one-two-two-one"), "that uses one-two"),
        ("nonogram", Recipe(Shape.parse("2x2"), Grade.EVIL), "evil 2x2 .* rarely or never"),
    ],
)
def test_a_recipe_that_gives_nothing_is_refused_with_its_cause(kind, recipe, cause):
    with pytest.raises(Refusal, match=cause):
        next(drawn(GAMES[kind], recipe, 1, SMALL_BUDGET))


def test_a_puzzle_that_fails_vetting_gives_its_place_to_the_next():
    good = first(3)
    offered = [good[0], replace(good[0], record=AMBIGUOUS), *good[1:]]
    assert [each.record for each in vetted(offered, 2)] == [each.record for each in good[:2]]


def test_a_faulty_engine_ends_the_stream_and_gets_nothing_out(monkeypatch):
    def cut_short(puzzle, budget):
        return replace(MINESWEEPER.engine.certify(puzzle, budget), certificate=[])

    monkeypatch.setitem(
        GAMES,
        "minesweeper",
        replace(MINESWEEPER, engine=replace(MINESWEEPER.engine, certify=cut_short)),
    )
    with pytest.raises(Refusal, match=r"in a row failed vetting.* the checker rejects"):
        next(generated(MINESWEEPER, BEGINNER, 1, 1))
