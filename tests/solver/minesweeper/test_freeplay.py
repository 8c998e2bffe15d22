from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.core.certification import Verdict
from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, Meter, OutOfBudget, Refusal
from solver.core.play import Move, Outcome
from solver.game import Declined
from solver.minesweeper import rules
from solver.minesweeper.engine.grading import certify
from solver.minesweeper.freeplay import RuleSet, check_board, deal, resolve
from solver.minesweeper.odds.chances import analysis
from solver.minesweeper.position import Position
from tests.minefields import EXPERT, agreeing, fate_by_the_rule, minefield, small_games

FORGIVING = [RuleSet.OPTIMISTIC, RuleSet.REALLY_OPTIMISTIC]
CORNER = minefield(Size(3, 2), {1, 2})
CORNER_VIEW = rules.start(CORNER)


def resolved(rule_set, puzzle, view, move, rng, budget=WEB_BUDGET):
    return resolve(rule_set, puzzle, view, move, rng, Meter(budget))


@pytest.mark.parametrize("rule_set", FORGIVING)
@settings(max_examples=250)
@given(game=small_games(), rng=st.randoms(use_true_random=True))
def test_death_comes_exactly_when_the_rule_says_and_nothing_seen_changes(rule_set, game, rng):
    puzzle, view = game
    for index in rng.sample(range(len(view)), len(view)):
        move = Move(
            "chord" if view[index].isdigit() else "reveal", *divmod(index, puzzle.size.width)
        )
        fate = fate_by_the_rule(rule_set, puzzle, view, move)
        if fate == "declined":
            with pytest.raises(Declined):
                resolved(rule_set, puzzle, view, move, rng)
            continue
        redrawn = resolved(rule_set, puzzle, view, move, rng)
        after = rules.apply(redrawn, view, move)
        assert rules.is_lost(after) == (fate == "lost")
        assert redrawn.mines == puzzle.mines
        assert all(seen in ("H", "F", n) for seen, n in zip(view, redrawn.numbers, strict=True))
        if fate == "lost":
            assert redrawn == puzzle
        else:
            puzzle, view = redrawn, after


@pytest.mark.parametrize("rule_set", FORGIVING)
@settings(max_examples=60)
@given(game=small_games(), rng=st.randoms(use_true_random=True))
def test_the_work_of_a_move_and_so_its_refusal_says_nothing_of_the_mines(rule_set, game, rng):
    puzzle, view = game
    layouts = agreeing(Position.of(puzzle, view))
    for index in range(len(view)):
        move = Move(
            "chord" if view[index].isdigit() else "reveal", *divmod(index, puzzle.size.width)
        )
        seen = set()
        for mined in rng.sample(layouts, min(4, len(layouts))):
            meter, is_declined = Meter(WEB_BUDGET), False
            try:
                resolve(
                    rule_set, minefield(puzzle.size, mined, puzzle.start), view, move, rng, meter
                )
            except Declined:
                is_declined = True
            seen.add((meter.left, is_declined))
        assert len(seen) == 1


@pytest.mark.parametrize("rule_set", FORGIVING)
def test_a_cell_that_its_neighbours_prove_can_be_opened_however_tangled_the_board(rule_set):
    rng, size = Random(0), Size(100, 100)
    puzzle = minefield(size, set(rng.sample(range(500, size.area), 2500)))
    view = "".join(n if n.isdigit() and rng.random() < 0.4 else "H" for n in puzzle.numbers)
    view = "0H" + view[2:]
    with pytest.raises(OutOfBudget):
        analysis(Position.of(puzzle, view), 100_000)
    assert resolved(rule_set, puzzle, view, Move("reveal", 0, 1), rng, 100_000) is puzzle


@pytest.mark.parametrize("rule_set", FORGIVING)
def test_a_spared_player_gets_any_of_the_sparing_layouts_alike(rule_set):
    rng, move = Random(0), Move("reveal", 0, 1)
    drawn = Counter(resolved(rule_set, CORNER, CORNER_VIEW, move, rng).layout for _ in range(400))
    assert set(drawn) == {"..**..", "..*.*.", "...*.*", "....**"}
    assert min(drawn.values()) > 70


@pytest.mark.parametrize("rule_set", FORGIVING)
def test_a_move_that_runs_out_of_budget_is_declined_and_does_not_kill(rule_set):
    with pytest.raises(OutOfBudget):
        resolved(rule_set, CORNER, CORNER_VIEW, Move("reveal", 0, 1), Random(0), 10)


@pytest.mark.parametrize("rule_set", [RuleSet.CLASSIC, RuleSet.NO_GUESS])
def test_under_the_strict_rules_the_layout_stands(rule_set):
    assert resolved(rule_set, CORNER, CORNER_VIEW, Move("reveal", 0, 1), Random(0), 0) == CORNER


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
