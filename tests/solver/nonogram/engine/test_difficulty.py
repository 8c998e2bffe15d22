"""A nonogram's difficulty against the manual, and the grades that follow from it."""

import json
import re
from collections import Counter
from itertools import groupby
from operator import itemgetter

import pytest

from solver.core.difficulty import difficulty_of
from solver.core.limits import COMMAND_BUDGET
from solver.core.profile import Grade
from solver.nonogram.engine.grading import certify, grade_at
from solver.nonogram.puzzle import Nonogram
from tests.commands import ROOT
from tests.nonograms import placements, sample

DOC = (ROOT / "docs/researcher/difficulty.md").read_text()
WEIGHTS = {slug: int(weight) for slug, weight in re.findall(r"`([a-z-]+)` \| (\d+) \|", DOC)}
DRAWN = ROOT.parent / "shared" / "real" / "nonograms.jsonl"


def offers_a_step(clue, line):
    fitting = [
        placement
        for placement in placements(clue, len(line))
        if all(seen in ("?", sign) for seen, sign in zip(line, placement, strict=True))
    ]
    return any(
        seen == "?" and len({each[at] for each in fitting}) == 1 for at, seen in enumerate(line)
    )


def rounds_of(puzzle, result):
    """Each round's technique and offers, by brute force."""
    (width, height), [picture] = puzzle.size, result.solutions
    view = [["?"] * width for _ in range(height)]
    for _, group in groupby(result.certificate, itemgetter("round")):
        steps, clues = list(group), puzzle.row_clues + puzzle.column_clues
        lines = sum(map(offers_a_step, clues, [*view, *zip(*view, strict=True)]))
        yield steps[0]["technique"], lines or len(steps)
        for step in steps:
            places = step.get("filled", []) + step.get("empty", [])
            cells = [(step.get("row", at), step.get("column", at)) for at in places]
            for row, column in cells or [step["cell"]]:
                view[row][column] = picture[row * width + column]


def test_the_difficulty_follows_from_the_published_weights_and_offers():
    for puzzle in [puzzle for puzzle in sample() if max(puzzle.size) <= 10]:
        result = certify(puzzle, COMMAND_BUDGET)
        strain = sum(60 * WEIGHTS[slug] // offers for slug, offers in rounds_of(puzzle, result))
        assert result.difficulty == difficulty_of(strain)


def test_the_worked_example_is_true():
    puzzle = Nonogram(((3,), (2, 2), (1, 1), (2,), (2,)), ((2,), (2,), (1, 1), (2, 2), (3,)))
    result = certify(puzzle, COMMAND_BUDGET)
    table = re.findall(r"^\| \d \| `([a-z-]+)` \| \d+ \| (\d+) \|", DOC, re.MULTILINE)
    assert [(slug, int(offers)) for slug, offers in table] == list(rounds_of(puzzle, result))
    assert f"The difficulty is {result.difficulty}." in DOC


def test_a_larger_puzzle_is_graded_by_its_difficulty_unless_it_needs_a_contradiction():
    edges = [Grade(grade_at(value)).slug for value in (1, 35, 36, 50, 51, 100)]
    assert edges == ["easy", "easy", "medium", "medium", "hard", "hard"]
    for puzzle in [puzzle for puzzle in sample() if puzzle.size.area > 25]:
        result = certify(puzzle, COMMAND_BUDGET)
        is_evil = any(step["technique"] == "contradiction" for step in result.certificate)
        assert result.profile.grade == (Grade.EVIL if is_evil else grade_at(result.difficulty))


@pytest.mark.skipif(not DRAWN.exists(), reason="needs ../shared/real")
def test_puzzles_that_people_drew_spread_over_the_grades():
    records = map(json.loads, DRAWN.read_text().splitlines())
    grades = {
        record["title"]: certify(Nonogram.from_record(record), COMMAND_BUDGET).profile.grade
        for record in records
    }
    assert grades["Dancer"] is Grade.EASY
    counts = Counter(grades.values())
    assert all(counts[grade] >= len(grades) / 5 for grade in Grade if grade is not Grade.EVIL)
