import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings

from solver.core.grid import Size, cell_name
from solver.core.limits import WEB_BUDGET, OutOfBudget
from solver.core.play import Move, Outcome
from solver.core.profile import Grade
from solver.minesweeper import rules
from solver.minesweeper.engine.steps import simplest_steps
from solver.minesweeper.explain.hints import hint, hint_for, safe_moves, walkthrough
from solver.minesweeper.position import Position
from tests.minefields import EXPERT, agreeing, graded, minefield, position, scattered, small_games

SHAPES = [(Size(5, 5), 6, 6), (Size(9, 9), 14, 2), (Size(16, 16), 40, 1)]
SAMPLE = [
    *((size, mines, grade, count) for size, mines, count in SHAPES for grade in Grade),
    (EXPERT, 99, Grade.EVIL, 1),
]


def follow(puzzle, view, told):
    for move in told.moves:
        is_mine = puzzle.layout[move.index_in(puzzle.size)] == "*"
        assert is_mine == (move.action == "flag")
        view = rules.apply(puzzle, view, move)
    return view


def cells_of(told, size, action):
    return {move.index_in(size) for move in told.moves if move.action == action}


def assert_sound(told, seen):
    """Its moves hold in every layout, and the numbers that it quotes are on the board."""
    layouts = agreeing(seen)
    assert all(mined.isdisjoint(cells_of(told, seen.size, "reveal")) for mined in layouts)
    assert all(mined >= cells_of(told, seen.size, "flag") for mined in layouts)
    for digit, name in re.findall(r"[Tt]he (\d) at ([A-Z]+\d+)", " ".join(told.reason)):
        assert any(seen.name(at) == name and sign == digit for at, sign in enumerate(seen.view))


@pytest.mark.parametrize(("size", "mines", "grade", "count"), SAMPLE)
@pytest.mark.parametrize("stray_flags", [0, 0.3])
@pytest.mark.slow
def test_following_hints_alone_wins(size, mines, grade, count, stray_flags):
    rng = Random(0)
    for puzzle, _ in graded(size, mines, grade, count):
        view = rules.start(puzzle)
        while rules.outcome(puzzle, view) == Outcome.PLAYING:
            if rng.random() < stray_flags:
                cell = rng.choice(Position.of(puzzle, view).covered)
                action = "unflag" if view[cell] == "F" else "flag"
                view = rules.apply(puzzle, view, Move(action, *divmod(cell, size.width)))
            before, view = view, follow(puzzle, view, hint(puzzle, view, WEB_BUDGET))
            assert view != before
        assert rules.outcome(puzzle, view) == Outcome.WON


@pytest.mark.parametrize(("size", "mines", "grade", "count"), SAMPLE)
def test_a_walkthrough_tells_each_step_and_wins(size, mines, grade, count):
    for puzzle, certificate in graded(size, mines, grade, count):
        view, shown = rules.start(puzzle), set()
        for step, told in zip(certificate, walkthrough(puzzle, certificate), strict=True):
            assert told.technique == step["technique"]
            assert set(told.clues) <= {"counter", *(cell_name(*clue) for clue in step["clues"])}
            assert told.moves or told.technique not in shown
            shown.add(told.technique)
            view = follow(puzzle, view, told)
        assert rules.outcome(puzzle, view) == Outcome.WON


@settings(max_examples=400)
@given(small_games())
def test_a_hint_is_sound_and_simplest_and_puts_a_wrong_flag_first(game):
    seen = Position.of(*game)
    layouts = agreeing(seen)
    flags = {cell for cell in seen.covered if seen.view[cell] == "F"}
    mines = frozenset.intersection(*layouts)
    safe = set(seen.covered).difference(*layouts)
    told = hint_for(seen, WEB_BUDGET)
    assert (told is None) == (not safe and mines <= flags)
    if told:
        assert_sound(told, seen)
        assert (told.technique is None) == bool(flags & safe)
        assert bool(cells_of(told, seen.size, "unflag")) == bool(flags & safe)
    if told and told.technique:
        proved = [divmod(cell, seen.size.width) for cell in flags & mines]
        steps = simplest_steps(seen.size, seen.view, seen.mines, proved, WEB_BUDGET)
        assert len(told.clues) <= min(len(step.clues) + step.counter for step in steps)


@settings(max_examples=200)
@given(small_games())
def test_safe_moves_explain_every_safe_cell_and_no_other(game):
    seen = Position.of(*game)
    hints = safe_moves(seen, WEB_BUDGET)
    opened = set().union(*(cells_of(told, seen.size, "reveal") for told in hints))
    assert opened == set(seen.covered).difference(*agreeing(seen))
    for told in hints:
        assert_sound(told, seen)


@given(small_games())
def test_two_layouts_with_one_view_give_one_hint(game):
    puzzle, view = game
    twin = minefield(puzzle.size, agreeing(Position.of(puzzle, view))[-1], puzzle.start)
    assert hint(twin, view, WEB_BUDGET) == hint(puzzle, view, WEB_BUDGET)


def test_an_inconsistent_position_has_no_safe_move():
    assert safe_moves(position(1, "2H", "HH"), WEB_BUDGET) == []


def test_a_finished_game_has_no_hint():
    puzzle = minefield(Size(3, 1), {1})
    assert hint(puzzle, "1XH", WEB_BUDGET) is None
    assert hint(puzzle, "1H1", WEB_BUDGET) is None


@pytest.mark.parametrize("ask", [hint_for, safe_moves])
def test_a_hostile_position_runs_out_of_budget(ask):
    hostile = scattered(Size(100, 100), 0.4, 0.5, Random(0))
    with pytest.raises(OutOfBudget):
        ask(replace(hostile, view=hostile.view.replace("H", "F")), WEB_BUDGET // 10)


def test_a_corner_is_told_before_the_commoner_pattern_on_offer_beside_it():
    rows = """
        HHHHHHHHHHHHHHHHHHHHHHHHHHHHHH
        HHHHHHHHHHHHHHHHHHHHHHHHHHHHHH
        HHHHHHHHHHHHHHHHHHHHHHHHHHHHHH
        HHHHHHHHHHHHHHHHHHHHHHHHHHHHHH
        HHHHHHHHHHHHHHHHHHHHHHHHHHHHHH
        HHHHHHHHHHHHHHHHHHHHHHHHHHHHHH
        HHHHHHHHHHHHHHHHHHHHHHHHH311HH
        HHHHHHHHHHHHHHHHHHHHHHHHH1012H
        HHHHHHHHHHHHHHHHHHHHHHHHH311HH
        HHHHHHHHHHHHHHHHHHHHHHHHFHH321
        HHHHHHHHHHHHHHHHHHHHHHH333FF21
        HHHHHHHHHHHHHHHHHHHHH32F11222F
        HHHHHHHHHHHHHHHHHHHHH111111111
        HHHHHHHHHHHHHHHHHHHHH21001F100
        HHHHHHHHHHHHHHHHHHHHHF10011100
        HHHHHHHHHHHHHHHHHHHHH210000000
    """
    told = hint_for(position(99, *rows.split()), WEB_BUDGET)
    assert told.patterns == ("one-three-one-corner",)
    assert "the 1-3-1 corner" in told.reason[0]
