"""The book's quick counts, against certificates that are written out and read step by step."""

from collections import Counter
from itertools import islice

import pytest

from solver.core.limits import COMMAND_BUDGET
from solver.core.profile import Grade
from solver.generation.recipe import Recipe, Shape
from solver.generation.streams import drawn
from solver.minesweeper.engine.steps import simplest_steps
from solver.minesweeper.game import MINESWEEPER
from solver.minesweeper.patterns.counts import Counts
from solver.minesweeper.patterns.proofs import Batch
from solver.minesweeper.patterns.tagging import replay


def boards(shape, count, grade=None):
    stream = drawn(MINESWEEPER, Recipe(Shape.parse(shape), grade), seed=0)
    return [MINESWEEPER.read(made.record) for made in islice(stream, count)]


def counted(*batches):
    counts = Counts()
    for batch in batches:
        counts.add(Batch.of(batch))
    return counts


def steps_of(puzzle):
    return replay(puzzle, MINESWEEPER.engine.certify(puzzle, COMMAND_BUDGET).certificate)


@pytest.mark.parametrize(("shape", "count"), [("5x5-6", 60), ("9x9-33", 20), ("30x16-99", 20)])
def test_the_counts_are_those_of_the_certificates(shape, count):
    puzzles = [puzzle for grade in Grade for puzzle in boards(shape, count, grade)]
    assert counted(puzzles).steps == Counter(
        tagger.shape(step["clues"]).drawing
        for puzzle in puzzles
        for tagger, step in steps_of(puzzle)
        if len(step["clues"]) in (2, 3) and not step["counter"]
    )


def test_counting_in_batches_changes_nothing():
    puzzles = boards("16x16-40", 200)
    assert counted(puzzles[:1], puzzles[1:90], puzzles[90:]) == counted(puzzles)


def test_boards_that_only_need_counting_add_no_shape():
    assert counted(boards("9x9-10", 5, Grade.EASY)) == Counts(boards=5)


def test_a_board_turns_on_something_just_when_its_round_offers_nothing_else():
    puzzles = boards("9x9-16", 60, Grade.HARD)
    counts, verdicts = counted(puzzles), set()

    def on_offer(example):
        puzzle = puzzles[example.number - 1]
        tagger = next(at for at, step in steps_of(puzzle) if step["round"] == example.round)
        proved = [divmod(cell, puzzle.size.width) for cell in tagger.mines]
        view = "".join(tagger.view)
        for step in simplest_steps(puzzle.size, view, puzzle.mines, proved, COMMAND_BUDGET):
            names = (pattern.slug for pattern in tagger.patterns(step.clues, False, ()))
            yield {tagger.shape(step.clues).drawing, *names}

    for name, examples in (counts.by_shape | counts.by_pattern).items():
        assert examples == sorted(examples)
        for example in examples:
            shows = [name in step for step in on_offer(example)]
            assert any(shows)
            assert example.avoidable != all(shows)
            verdicts.add(example.avoidable)
    assert verdicts == {True, False}
