"""Every claim of every reason is true of the board on which it is shown."""

from dataclasses import is_dataclass, replace
from random import Random

import pytest

from solver.core.limits import WEB_BUDGET
from solver.core.phrases import Paragraph
from solver.nonogram import rules
from solver.nonogram.engine.grading import certify, solution
from solver.nonogram.explain import claims
from solver.nonogram.explain.hints import hint, walkthrough
from solver.nonogram.puzzle import Nonogram
from solver.nonogram.techniques import RANKS
from tests.claims import claims_of
from tests.claims.nonogram import check
from tests.nonograms import sample

KINDS = {kind for kind in vars(claims).values() if is_dataclass(kind) and hasattr(kind, "words")}
OF_WRONG_MARKS = {claims.WrongMark, claims.MoreWrong}


def nonogram(rows, columns):
    return Nonogram(
        *(
            tuple(tuple(map(int, clue.split())) for clue in side.split(","))
            for side in (rows, columns)
        )
    )


# nonogram/10x10/45, nonogram/15x15/5 and nonogram/5x5/895, as first stocked.
TEN = nonogram("1,2,2,4 1,6,7,7,10,2 5 1,2", "1 3,7,5,6,6,5,7,2 3,2 1,2")
FIFTEEN = nonogram(
    ",2 3 2,3 1 3,7,3,3,5,5,1 5 1,2 5 2,2 5 2,11,7,5,3",
    "2,1 2,2 2,1 1,2 2,1 8,1 12,14,1 12,1 8,2 2,1 1,2 2,1 2,2",
)
FIVE = nonogram("1 1,2,1 1,1 1,2", "1 1,1 1,1,1 2,1 1")


def played(puzzle, view, told):
    for move in told.moves:
        view = rules.apply(puzzle, view, move)
    return view


def hinted(puzzle, view=None):
    """Each hint with the view that it was asked on, for a player who follows them all."""
    view = view or rules.start(puzzle)
    while told := hint(puzzle, view, WEB_BUDGET):
        yield view, told
        view = played(puzzle, view, told)


def walked(puzzle):
    view = rules.start(puzzle)
    for told in walkthrough(puzzle, certify(puzzle, WEB_BUDGET).certificate):
        yield view, told
        view = played(puzzle, view, told)


def judged(puzzles, steps_of):
    """The techniques and the kinds of claim that were checked."""
    techniques, kinds = set(), set()
    for puzzle in puzzles:
        picture = solution(puzzle)
        for view, told in steps_of(puzzle):
            kinds |= check(puzzle, view, picture, told)
            techniques.add(told.technique)
    return techniques, kinds


@pytest.mark.slow
@pytest.mark.parametrize("steps_of", [hinted, walked])
def test_every_technique_and_every_kind_of_claim_is_true_of_the_board(steps_of):
    techniques, kinds = judged(sample(), steps_of)
    assert techniques == set(RANKS)
    assert kinds == KINDS - OF_WRONG_MARKS


def test_so_are_hints_on_a_board_marked_in_any_order_and_not_always_rightly():
    dice = Random(0)

    def from_a_mess(puzzle):
        marks = (
            dice.choices((true, "?", "#", "x"), (25, 70, 1, 1))[0] for true in solution(puzzle)
        )
        return hinted(puzzle, "".join(marks))

    assert judged(sample()[::7], from_a_mess)[1] >= OF_WRONG_MARKS


def test_a_block_is_never_laid_over_a_cross():
    view, told = list(hinted(TEN))[18]
    assert view[4::10] == "?xx?#####x"
    assert told.reason == (
        "Column E has the clue 6.",
        "The 6 can only go on E4–E9. So E4 is filled.",
    )


@pytest.mark.parametrize(("puzzle", "step"), [(FIFTEEN, 46), (FIVE, 9)])
def test_a_contradiction_supposes_nothing_that_its_round_has_already_marked(puzzle, step):
    view, told = list(walked(puzzle))[step - 1]
    certified = certify(puzzle, WEB_BUDGET).certificate[step - 1]
    assert told.technique == "contradiction"
    assert len(told.reason) < len(certified["steps"]) + 3
    assert all(view[row * puzzle.size.width + column] == "?" for row, column in told.cells)
    check(puzzle, view, solution(puzzle), told)


def test_the_judge_refuses_a_place_that_a_cross_bars():
    view, told = list(hinted(TEN))[18]
    opening, last = told.reason
    slid = Paragraph.of(last.names, claims.Slides(0, range(6), range(3, 9)), claims_of(told)[-1])
    with pytest.raises(AssertionError, match="Slides"):
        check(TEN, view, solution(TEN), replace(told, reason=(opening, slid)))


def test_the_judge_refuses_a_step_told_on_the_board_after_it():
    for view, told in walked(FIVE):
        with pytest.raises(AssertionError):
            check(FIVE, played(FIVE, view, told), solution(FIVE), told)
