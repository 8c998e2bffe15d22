"""Every claim of every reason is true of the board on which it is shown."""

from dataclasses import is_dataclass, replace
from random import Random

import pytest
from hypothesis import given, settings

from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET, Meter
from solver.core.phrases import Paragraph
from solver.core.profile import Grade
from solver.minesweeper import rules
from solver.minesweeper.explain import claims
from solver.minesweeper.explain.hints import hint, hint_for, safe_move, safe_moves, walkthrough
from solver.minesweeper.odds.chances import analysis
from solver.minesweeper.position import Position
from solver.minesweeper.techniques import BITS
from tests.claims import claims_of
from tests.claims.minesweeper import check
from tests.minefields import EXPERT, graded, position, small_games

KINDS = {kind for kind in vars(claims).values() if is_dataclass(kind) and hasattr(kind, "words")}
OF_FLAGS = {claims.Doubted, claims.Given, claims.WrongFlag}
OF_WALKTHROUGHS = {claims.Easier, claims.AlreadyShown}


def sample():
    for size, mines, count in ((Size(5, 5), 6, 25), (Size(9, 9), 16, 15), (EXPERT, 99, 1)):
        for grade in (Grade.MEDIUM, Grade.HARD, Grade.EVIL):
            yield from graded(size, mines, grade, count)


def mines_of(puzzle):
    return {cell for cell, sign in enumerate(puzzle.layout) if sign == "*"}


def played(puzzle, view, told):
    for move in told.moves:
        view = rules.apply(puzzle, view, move)
    return view


def hinted(puzzle, certificate):
    """Each hint with the view that it was asked on, for a player who follows them all."""
    view = rules.start(puzzle)
    while told := hint(puzzle, view, WEB_BUDGET):
        yield view, told
        view = played(puzzle, view, told)


def walked(puzzle, certificate):
    view = rules.start(puzzle)
    for told in walkthrough(puzzle, certificate, WEB_BUDGET):
        yield view, told
        view = played(puzzle, view, told)


@pytest.mark.slow
@pytest.mark.parametrize(("steps_of", "unused"), [(hinted, OF_WALKTHROUGHS), (walked, set())])
def test_every_technique_and_every_kind_of_claim_is_true_of_the_board(steps_of, unused):
    techniques, kinds = set(), set()
    for puzzle, certificate in sample():
        for view, told in steps_of(puzzle, certificate):
            kinds |= check(Position.of(puzzle, view), mines_of(puzzle), told)
            techniques.add(told.technique)
    assert (techniques, kinds) == (set(BITS), KINDS - OF_FLAGS - unused)


@settings(max_examples=400)
@given(small_games())
def test_so_are_hints_and_safe_moves_whatever_is_flagged(game):
    seen = Position.of(*game)
    for told in filter(None, [hint_for(seen, WEB_BUDGET), *safe_moves(seen, WEB_BUDGET)]):
        check(seen, mines_of(game[0]), told)


@pytest.mark.slow
def test_so_are_the_safe_move_that_a_loser_missed_and_the_case_against_a_flag():
    rng, kinds, lengths = Random(0), set(), []
    for puzzle, certificate in sample():
        for view, _ in list(walked(puzzle, certificate))[::5]:
            seen = Position.of(puzzle, view.replace("F", "H"))
            if (odds := analysis(seen, WEB_BUDGET)).safe:
                missed = safe_move(seen, odds, Meter(WEB_BUDGET))
                kinds |= check(seen, mines_of(puzzle), missed)
                lengths.append(len(missed.reason))
                flags = {rng.choice(odds.safe), rng.choice(seen.covered)}
                signs = ("F" if cell in flags else sign for cell, sign in enumerate(seen.view))
                seen = replace(seen, view="".join(signs))
                kinds |= check(seen, mines_of(puzzle), hint_for(seen, WEB_BUDGET))
    assert kinds >= OF_FLAGS
    assert sum(length > 5 for length in lengths) < len(lengths) / 20


def test_the_judge_refuses_any_reason_with_an_amount_one_too_high():
    seen = position(3, "1HHH", "1HHH", "HHHH")
    told = hint_for(seen, WEB_BUDGET)
    check(seen, {1, 3, 7}, told)
    needs, shares, enough = claims_of(told)[-3:]
    raised = shares.total._replace(mines=2)
    last = Paragraph.of(
        told.reason[-1].names, needs, replace(shares, groups=(raised,), total=raised), enough
    )
    with pytest.raises(AssertionError, match="Shares"):
        check(seen, {1, 3, 7}, replace(told, reason=(*told.reason[:-1], last)))


def test_the_judge_refuses_a_step_told_on_the_board_after_it():
    puzzle, certificate = graded(Size(5, 5), 6, Grade.EVIL, 1)[0]
    for view, told in walked(puzzle, certificate):
        with pytest.raises(AssertionError):
            check(Position.of(puzzle, played(puzzle, view, told)), mines_of(puzzle), told)
