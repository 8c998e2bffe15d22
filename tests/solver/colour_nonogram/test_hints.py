"""Every claim of every reason is true of the board on which it is shown."""

from dataclasses import is_dataclass, replace
from random import Random

import pytest

from solver.colour_nonogram import rules
from solver.colour_nonogram.drills import DRILLING
from solver.colour_nonogram.engine.grading import certify, solution
from solver.colour_nonogram.explain import claims
from solver.colour_nonogram.explain.hints import hint, walkthrough
from solver.colour_nonogram.explain.review import review, slips
from solver.colour_nonogram.techniques import RANKS
from solver.core.difficulty import difficulty_of
from solver.core.drills import rounds_of
from solver.core.limits import WEB_BUDGET, OutOfBudget
from solver.core.play import Move, Outcome
from solver.game import Played
from tests.claims import claims_of
from tests.claims.colour_nonogram import check
from tests.colour_nonograms import FAIR, drawn

KINDS = {kind for kind in vars(claims).values() if is_dataclass(kind) and hasattr(kind, "words")}


def followed(puzzle, view):
    """Each hint, checked, for a player who follows them all and so wins."""
    picture = solution(puzzle)
    while told := hint(puzzle, view, WEB_BUDGET):
        view = check(puzzle, view, picture, told)
        yield told
    assert rules.outcome(puzzle, view) is Outcome.WON


def test_hints_alone_win_and_rest_only_on_what_is_shown():
    hints = [told for puzzle in FAIR for told in followed(puzzle, rules.start(puzzle))]
    assert {told.technique for told in hints} == set(RANKS)
    assert {type(c) for told in hints for c in claims_of(told)} >= KINDS - {claims.Mistake}


def test_a_walkthrough_tells_each_step_of_the_certificate():
    for puzzle in FAIR:
        view, certified = rules.start(puzzle), certify(puzzle, WEB_BUDGET)
        hints = walkthrough(puzzle, certified.certificate, WEB_BUDGET)
        for step, told in zip(certified.certificate, hints, strict=True):
            assert told.technique == step["technique"]
            view = check(puzzle, view, certified.solutions[0], told)
        assert view == certified.solutions[0]


def test_hints_lead_out_of_any_muddle_of_marks_and_notes():
    dice, mistakes = Random(1), 0
    for puzzle in FAIR[::2]:
        view, (width, height) = rules.start(puzzle), puzzle.size
        for _ in range(width * height // 2):
            action = dice.choice(DRILLING.actions_in(puzzle)).slug
            move = Move(action, dice.randrange(height), dice.randrange(width))
            view = rules.apply(puzzle, view, move)
        mistakes += sum(told.technique is None for told in followed(puzzle, view))
    assert mistakes > 100


def test_the_judge_refuses_a_hint_whose_note_is_not_on_the_board():
    def after_notes():
        for puzzle in FAIR:
            view, picture = rules.start(puzzle), solution(puzzle)
            while told := hint(puzzle, view, WEB_BUDGET):
                bare = "".join(sign if sign.isascii() else "?" for sign in view)
                if told.technique != "ruling-out" and hint(puzzle, bare, WEB_BUDGET) != told:
                    yield puzzle, bare, picture, told
                view = check(puzzle, view, picture, told)

    puzzle, bare, picture, told = next(after_notes())
    with pytest.raises(AssertionError):
        check(puzzle, bare, picture, told)


def test_blocks_that_touch_are_told_so():
    told = hint(drawn("aab", "bba"), "?" * 6, WEB_BUDGET)
    assert told.reason == (
        "Row 1 has the clue 2 red, 1 blue.",
        "Blocks of different colours may touch, so the red 2 and the blue 1 need no gap. "
        "The blocks take 2 + 1 = 3 cells, and A1–C1 is all the room there is. "
        "So C1 is blue, and A1 and B1 are red.",
    )


def test_a_colour_that_the_crossing_line_lacks_needs_no_note():
    told = hint(drawn("ax", "xb"), "????", WEB_BUDGET)
    assert told.technique == "missing-colour"
    assert told.reason[1] == "Column B has no red, so B1 cannot be red."
    assert told.moves == (Move("paint-1", 0, 0), Move("cross", 0, 1))


def test_a_hint_keeps_to_its_budget():
    evil = next(puzzle for puzzle in FAIR if certify(puzzle, WEB_BUDGET).profile.grade == 3)
    with pytest.raises(OutOfBudget):
        hint(evil, rules.start(evil), 10)


def test_a_review_counts_wrong_paint_and_a_slip_is_any_wrong_mark():
    puzzle = drawn("ax", "xb")
    right = [Move("paint-1", 0, 0), Move("paint-2", 1, 1)]
    noted = Played([Move("not-1", 0, 0), *right], 2, opened=True)
    assert review(puzzle, noted, WEB_BUDGET).pure
    (slip,) = slips(puzzle, noted, WEB_BUDGET)
    assert slip.remark == "You noted that A1 is not red, but it is red in the picture."
    painted = review(puzzle, replace(noted, moves=[Move("paint-2", 0, 0), *right]), WEB_BUDGET)
    assert (painted.pure, painted.figures["Mistakes"]) == (False, "1")
    assert painted.remark == "You painted A1 blue, but it is red in the picture."


def test_each_round_is_a_drill_that_its_own_moves_answer():
    for puzzle in FAIR:
        view, certified = rules.start(puzzle), certify(puzzle, WEB_BUDGET)
        rounds = list(rounds_of(DRILLING, certified.certificate))
        for each in rounds:
            moves = [move for step in each.steps for move in DRILLING.moves_of(step)]
            technique = each.steps[0]["technique"]
            assert DRILLING.is_provable(puzzle, view, moves[0], technique, WEB_BUDGET)
            for move in moves:
                view = rules.apply(puzzle, view, move)
        assert view == certified.solutions[0]
        # A line whose cells its crossings took first is on offer, and yet is not a step.
        assert difficulty_of(sum(each.cost for each in rounds)) >= certified.difficulty


def test_a_lucky_move_does_not_answer_a_drill():
    puzzle = drawn("aaaa", "xaxx", "axxx", "xxxa")
    assert DRILLING.is_provable(puzzle, "?" * 16, Move("paint-1", 0, 1), "full-line", WEB_BUDGET)
    assert not DRILLING.is_provable(
        puzzle, "?" * 16, Move("paint-1", 1, 1), "full-line", WEB_BUDGET
    )
