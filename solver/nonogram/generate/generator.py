"""New nonograms: draw pictures, and keep those whose clues suit the recipe."""

import numpy as np

from solver.core.limits import Refusal
from solver.core.profile import Grade, Profile, mask_of
from solver.generation.recipe import Generated, Recipe, Shard
from solver.nonogram.engine.bits import Integers
from solver.nonogram.engine.board import (
    MARKED,
    NODES_LEFT,
    blank_board,
    puzzle_on,
    set_clues,
    take_line_steps,
    undo,
    view_of,
)
from solver.nonogram.engine.grading import (
    EVIL_TECHNIQUES,
    difficulty_in,
    grade_of,
    is_graded_by_difficulty,
    profile_of,
)
from solver.nonogram.engine.rounds import blank_desk, solve_in_rounds
from solver.nonogram.generate.figures import NARROWEST, draw
from solver.nonogram.techniques import BITS, FULL_LINE, RANKS, TECHNIQUES
from solver.runtime.random_stream import stream_from

SHARD_NODES = 500_000
NODES_A_CELL = 100
"""The most that grading one picture may cost, so that hints for it stay quick."""


def check_recipe(recipe: Recipe) -> None:
    size, grade, technique = recipe.shape.size, recipe.grade, recipe.technique
    if recipe.shape.mines is not None:
        raise Refusal("a nonogram has no mines")
    if technique is not None and technique not in RANKS:
        raise Refusal(f"{technique!r} is not a nonogram technique: choose from {', '.join(RANKS)}")
    rank = RANKS[technique] if technique else FULL_LINE
    least = Grade(grade_of(1 << BITS[rank], 1, sum(size)))
    if least is not Grade.EVIL and is_graded_by_difficulty(size):
        least = Grade.EASY
    if grade is not None and grade < least:
        raise Refusal(f"a nonogram that needs {technique} is never {grade.slug}")
    if min(size) == 1 and (grade or rank):
        raise Refusal(f"every {size} nonogram is easy, and needs only {TECHNIQUES[FULL_LINE].slug}")


def generate(recipe: Recipe, seed: int) -> Shard:
    size, stream, judge = recipe.shape.size, stream_from(seed), _Judge(recipe)
    canvas = np.empty((size.height, size.width), np.int64)
    origin = {"method": "patches" if min(size) < NARROWEST else "figure"}
    puzzles, attempts, nodes = [], 0, 0
    while nodes < SHARD_NODES:
        attempts += 1
        nodes += 20 + size.area // 4
        if not draw(canvas, stream):
            continue
        profile, cost = judge(canvas.ravel())
        nodes += cost
        if profile:
            difficulty = difficulty_in(judge.desk.log[: profile.effort])
            record = puzzle_on(judge.board).record() | origin
            puzzles.append(Generated(record, profile, difficulty))
            nodes += 20 * sum(size)
    return Shard(puzzles, attempts, nodes)


class _Judge:
    """Grades pictures on one board, and gives up on each as soon as it cannot suit the recipe."""

    def __init__(self, recipe: Recipe) -> None:
        self.size, self.grade = recipe.shape.size, recipe.grade
        self.techniques = mask_of([recipe.technique or ""], TECHNIQUES)
        if self.techniques & EVIL_TECHNIQUES:
            self.grade = Grade.EVIL
        self.board, self.desk = blank_board(self.size, 0), blank_desk(self.size)

    def __call__(self, picture: Integers) -> tuple[Profile | None, int]:
        """The profile of a picture that suits, and the nodes that it took to find out."""
        budget = self.board.tally[NODES_LEFT] = NODES_A_CELL * self.size.area
        profile = self._profile(picture)
        cost = 100 + budget - int(self.board.tally[NODES_LEFT])
        if profile is None or self.grade not in (None, profile.grade):
            return None, cost
        return None if self.techniques & ~profile.techniques else profile, cost + 200

    def _profile(self, picture: Integers) -> Profile | None:
        board = self.board
        set_clues(board, picture)
        if self.grade is not None:
            take_line_steps(board)
            if (board.tally[MARKED] < self.size.area) != (self.grade is Grade.EVIL):
                return None
            undo(board, 0)
        rounds = solve_in_rounds(board, self.desk, picture)
        if board.tally[MARKED] < self.size.area or board.tally[NODES_LEFT] < 0:
            return None
        return profile_of(self.size, view_of(picture), self.desk.log[:rounds])
