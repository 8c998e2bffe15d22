from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.core.certification import Verdict
from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, OutOfBudget, Refusal
from solver.core.play import Move, Outcome
from solver.minesweeper import rules
from solver.minesweeper.engine.grading import certify
from solver.minesweeper.freeplay import RuleSet, check_board, deal, resolve, safe_cell_exists
from solver.minesweeper.position import Position
from tests.minefields import EXPERT, agreeing, minefield, small_games

FORGIVING = [RuleSet.OPTIMISTIC, RuleSet.REALLY_OPTIMISTIC]
CORNER = minefield(Size(3, 2), {1, 2})
CORNER_VIEW = rules.start(CORNER)


def dies_by_the_rule(rule_set, puzzle, view, targets):
    position = Position.of(puzzle, view)
    layouts = agreeing(position)
    some_cell_is_safe = set(position.covered) > set().union(*layouts)
    if rule_set == RuleSet.OPTIMISTIC and some_cell_is_safe:
        return any(puzzle.layout[target] == "*" for target in targets)
    return not any(mined.isdisjoint(targets) for mined in layouts)


@pytest.mark.parametrize("rule_set", FORGIVING)
@settings(max_examples=250)
@given(game=small_games(), rng=st.randoms(use_true_random=True))
def test_death_comes_exactly_when_the_rule_says_and_nothing_seen_changes(rule_set, game, rng):
    puzzle, view = game
    for index in rng.sample(range(len(view)), len(view)):
        move = Move(
            "chord" if view[index].isdigit() else "reveal", *divmod(index, puzzle.size.width)
        )
        doomed = dies_by_the_rule(rule_set, puzzle, view, rules.targets(puzzle, view, move))
        redrawn = resolve(rule_set, puzzle, view, move, rng, WEB_BUDGET)
        after = rules.apply(redrawn, view, move)
        assert (rules.outcome(redrawn, after) == Outcome.LOST) == doomed
        assert redrawn.mines == puzzle.mines
        assert all(seen in ("H", "F", n) for seen, n in zip(view, redrawn.numbers, strict=True))
        if doomed:
            assert redrawn == puzzle
        else:
            puzzle, view = redrawn, after


@given(small_games())
def test_a_safe_cell_exists_when_brute_force_finds_one(game):
    position = Position.of(*game)
    expected = set(position.covered) > set().union(*agreeing(position))
    assert safe_cell_exists(position, WEB_BUDGET) == expected


@pytest.mark.parametrize("rule_set", FORGIVING)
def test_a_spared_player_gets_any_of_the_sparing_layouts_alike(rule_set):
    rng, move = Random(0), Move("reveal", 0, 1)
    drawn = Counter(
        resolve(rule_set, CORNER, CORNER_VIEW, move, rng, WEB_BUDGET).layout for _ in range(400)
    )
    assert set(drawn) == {"..**..", "..*.*.", "...*.*", "....**"}
    assert min(drawn.values()) > 70


@pytest.mark.parametrize("rule_set", FORGIVING)
def test_a_move_that_runs_out_of_budget_is_declined_and_does_not_kill(rule_set):
    with pytest.raises(OutOfBudget):
        resolve(rule_set, CORNER, CORNER_VIEW, Move("reveal", 0, 1), Random(0), 10)


@pytest.mark.parametrize("rule_set", [RuleSet.CLASSIC, RuleSet.NO_GUESS])
def test_under_the_strict_rules_the_layout_stands(rule_set):
    assert resolve(rule_set, CORNER, CORNER_VIEW, Move("reveal", 0, 1), Random(0), 0) == CORNER


@pytest.mark.parametrize("rule_set", RuleSet)
@pytest.mark.parametrize("first", [(0, 0), (7, 13), (15, 29)])
def test_the_first_click_is_safe_anywhere(rule_set, first):
    puzzle = deal(rule_set, EXPERT, 99, first, Random(1), WEB_BUDGET)
    assert (puzzle.start, puzzle.mines) == (first, 99)
    assert rules.outcome(puzzle, rules.start(puzzle)) == Outcome.PLAYING
    if rule_set == RuleSet.NO_GUESS:
        assert certify(puzzle, WEB_BUDGET).verdict == Verdict.NO_GUESS


def test_the_fullest_board_leaves_only_the_first_click_empty():
    assert deal(RuleSet.CLASSIC, Size(2, 2), 3, (1, 0), Random(0), WEB_BUDGET).layout == "**.*"


@pytest.mark.parametrize(
    ("size", "mines", "cause"),
    [
        (Size(9, 9), 0, "at least 1 mine"),
        (Size(9, 9), 81, "room for 80"),
        (Size(101, 9), 10, "size limit"),
        (Size(0, 9), 1, "from 1 up"),
    ],
)
def test_an_impossible_board_is_refused_by_name(size, mines, cause):
    with pytest.raises(Refusal, match=cause):
        check_board(size, mines)


def test_a_no_guess_board_needs_room_for_an_opening():
    check_board(Size(9, 9), 72)
    with pytest.raises(Refusal, match="room for 71"):
        check_board(Size(9, 9), 72, RuleSet.NO_GUESS)


def test_a_first_click_off_the_board_is_refused():
    with pytest.raises(Refusal, match="not a cell"):
        deal(RuleSet.CLASSIC, Size(9, 9), 10, (9, 0), Random(0), WEB_BUDGET)
