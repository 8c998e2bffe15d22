import random
import re

import pytest

from solver.core.grid import Size, cell_name
from solver.core.limits import WEB_BUDGET, OutOfBudget, Refusal
from solver.core.play import Move, Outcome
from solver.nonogram import rules
from solver.nonogram.engine.grading import certify, solution
from solver.nonogram.explain.hints import hint, walkthrough
from solver.nonogram.explain.naming import Line
from solver.nonogram.puzzle import Nonogram
from solver.nonogram.techniques import RANKS
from tests.nonograms import FOOTLESS, sample

ARCH = Nonogram.from_picture(Size(5, 3), "#####" + "#xxx#" + "##xx#")


def named_cells(text):
    """Every cell that a text names, alone or within a span."""
    for column, row, last_column, last_row in re.findall(r"([A-Z])(\d+)(?:–([A-Z])(\d+))?", text):
        for letter in range(ord(column), ord(last_column or column) + 1):
            yield from (f"{letter:c}{n}" for n in range(int(row), int(last_row or row) + 1))


def followed(puzzle, view, told):
    """The view after a hint, which must say something of each cell that it settles."""
    explained = set(named_cells(" ".join(told.reason[1:])))
    assert told.moves
    assert all(re.fullmatch(r"row \d+|column [A-Z]", clue) for clue in told.clues)
    for move in told.moves:
        assert cell_name(move.row, move.column) in explained, told
        view = rules.apply(puzzle, view, move)
    return view


def test_following_hints_alone_wins():
    for puzzle in sample()[::4]:
        view = rules.start(puzzle)
        while told := hint(puzzle, view, WEB_BUDGET):
            assert told.technique
            before, view = view, followed(puzzle, view, told)
            assert before.count("?") - view.count("?") == len(told.moves)
        assert rules.outcome(puzzle, view) is Outcome.WON


def test_hints_lead_out_of_any_mess():
    dice = random.Random(1)
    for puzzle in sample()[::25]:
        view = "".join(dice.choices("#x?", (1, 1, 6), k=puzzle.size.area))
        for _ in range(puzzle.size.area):
            if told := hint(puzzle, view, WEB_BUDGET):
                view = followed(puzzle, view, told)
        assert rules.outcome(puzzle, view) is Outcome.WON


def test_a_walkthrough_tells_every_step_and_wins():
    used = set()
    for puzzle in sample():
        view, certificate = rules.start(puzzle), certify(puzzle, WEB_BUDGET).certificate
        for step, told in zip(certificate, walkthrough(puzzle, certificate), strict=True):
            assert told.technique == step["technique"]
            view = followed(puzzle, view, told)
            used.add(told.technique)
        assert view == solution(puzzle)
    assert used == set(RANKS)


def test_the_first_hint_is_of_the_first_round():
    for puzzle in sample():
        first = certify(puzzle, WEB_BUDGET).certificate[0]
        assert hint(puzzle, rules.start(puzzle), WEB_BUDGET).technique == first["technique"]


def test_a_line_step_is_told_in_three_stages():
    told = hint(ARCH, rules.start(ARCH), WEB_BUDGET)
    assert (told.look, told.technique, told.clues) == ("Look at row 1.", "full-line", ("row 1",))
    assert told.reason == (
        "Row 1 has the clue 5.",
        "The 5 has only A1–E1 to go in, and takes it all. So A1–E1 are filled.",
    )


def test_a_contradiction_is_told_link_by_link():
    told = hint(FOOTLESS, rules.start(FOOTLESS), WEB_BUDGET)
    first, *links, conflict, last = told.reason
    name = cell_name(*told.moves[0][1:])
    assert first.startswith(f"Suppose {name} were")
    assert 1 <= len(links) <= 6
    assert all("would need" in link for link in links)
    assert "has no way to fit its clue" in conflict
    assert last.startswith(f"So {name} must be")


def test_a_wrong_mark_comes_first_and_one_that_its_line_shows_comes_before_others():
    told = hint(ARCH, "?????" + "??#??" + "????x", WEB_BUDGET)
    assert (told.technique, told.moves) == (None, (Move("fill", 2, 4),))
    assert told.reason == (
        "With E3 crossed out, column E has no way to fit its clue 3.",
        "So E3 must be filled.",
        "You have 1 more wrong mark to find.",
    )


def test_a_wrong_mark_that_no_line_shows_is_still_pointed_out():
    told = hint(FOOTLESS, "?" * 6 + "#" + "?" * 18, WEB_BUDGET)
    assert (told.technique, told.moves) == (None, (Move("cross", 1, 1),))
    assert "no picture fits" in told.reason[0]


def test_a_won_game_has_no_hint():
    assert hint(ARCH, solution(ARCH).replace("x", "?"), WEB_BUDGET) is None


def test_a_short_budget_gives_the_same_hint_or_says_so():
    start, results = rules.start(FOOTLESS), set()
    for budget in range(0, 3000, 7):
        try:
            results.add(hint(FOOTLESS, start, budget))
        except OutOfBudget:
            results.add(None)
    assert results == {None, hint(FOOTLESS, start, WEB_BUDGET)}


@pytest.mark.parametrize("view", ["?" * 14, "?" * 14 + "é"])
def test_a_malformed_view_is_refused(view):
    with pytest.raises(Refusal, match="not a view"):
        hint(ARCH, view, WEB_BUDGET)


def test_blocks_of_one_length_are_told_apart():
    line = Line(is_row=True, index=0, clue=(2, *[1] * 22), length=100)
    names = [line.block(index) for index in (0, 2, 11, 22)]
    assert names == ["the 2", "the second 1", "the 11th 1", "the 22nd 1"]
