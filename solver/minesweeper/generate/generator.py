"""Certified boards to order."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.core.grid import Cell, Size
from solver.core.limits import COMMAND_BUDGET, OutOfBudget, Refusal
from solver.core.profile import GRADE_SHIFT, TECHNIQUES_SHIFT, Grade, Profile, mask_of
from solver.generation.recipe import Generated, Recipe, Shard, Table
from solver.minesweeper.engine.board import ORIGIN, STRIDE, Board, cell_at, new_board
from solver.minesweeper.generate.dealing import NOWHERE
from solver.minesweeper.generate.layouts import Layouts, joined, least_copies_of
from solver.minesweeper.generate.methods import run_attempts
from solver.minesweeper.patterns.bulk import drain_kept
from solver.minesweeper.patterns.named import BY_SLUG, PATTERNS
from solver.minesweeper.puzzle import Minefield, neighbours_in
from solver.minesweeper.techniques import TECHNIQUES

# A shard ends at whichever of these it reaches first.
SHARD_WORK = 400_000
SHARD_PUZZLES = 4_000
SHARD_CELLS = 1_000_000

# Rejection counts as practical where a trial keeps so many layouts, for at most so much work each.
TRIAL_PUZZLES = 5
TRIAL_WORK_PER_CELL = 100

ANY_PROFILE = (0, 0)

# The easiest grade in which a technique can occur, where that is not medium.
EASIEST_GRADE = {"counting": Grade.EASY, "mine-count": Grade.EASY, "chain": Grade.HARD}
# The same for a pattern, by how many numbers its step has. That is 0 with the counter.
EASIEST_BY_NUMBERS = (Grade.EASY, Grade.EASY, Grade.MEDIUM, Grade.HARD, Grade.EVIL)


class _Batch(NamedTuple):
    layouts: Layouts
    starts: NDArray[np.int64]
    """Each as a cell's place in reading order."""
    codes: NDArray[np.int64]
    attempts: int


class _Boards(NamedTuple):
    """A shard in arrays."""

    layouts: Layouts
    starts: list[int]
    codes: list[int]
    difficulties: list[int]
    patterns: list[int]
    method: str
    attempts: int
    nodes: int


def check_recipe(recipe: Recipe) -> None:
    size, mines = recipe.shape
    if mines is None:
        raise Refusal("a Minesweeper board needs its number of mines")
    _check_mines(size, mines, (0, 0))
    slugs = [technique.slug for technique in TECHNIQUES]
    if recipe.technique is not None and recipe.technique not in slugs:
        raise Refusal(f"{recipe.technique!r} is not a technique: choose from {', '.join(slugs)}")
    easiest, cause = _easiest_grade(recipe)
    if recipe.grade is not None and recipe.grade < easiest:
        raise Refusal(
            f"no {recipe.grade.slug} puzzle uses {cause}, "
            f"which makes a puzzle at least {easiest.slug}"
        )
    if min(size) == 1 and max(easiest, recipe.grade or easiest) > Grade.EASY:
        raise Refusal(f"a {size} board is a single line, and can only give easy puzzles")


def _easiest_grade(recipe: Recipe) -> tuple[Grade, str | None]:
    """The easiest grade that a recipe allows, and the technique or pattern that sets it."""
    floors = [(EASIEST_GRADE.get(recipe.technique or "counting", Grade.MEDIUM), recipe.technique)]
    if recipe.pattern is not None:
        if recipe.pattern not in BY_SLUG:
            raise Refusal(f"{recipe.pattern!r} is not a pattern: choose from {', '.join(BY_SLUG)}")
        floors.append((EASIEST_BY_NUMBERS[min(BY_SLUG[recipe.pattern].sizes)], recipe.pattern))
    return max(floors, key=lambda floor: floor[0])


def _check_mines(size: Size, mines: int, start: Cell) -> None:
    opening = 1 + len(neighbours_in(size)[start[0] * size.width + start[1]])
    most = size.area - opening - 1
    if most < 1:
        raise Refusal(f"a {size} board is too small to leave a puzzle beside its opening")
    if mines < 1:
        raise Refusal("a Minesweeper board needs at least 1 mine")
    if mines > most:
        raise Refusal(
            f"too many mines: a {size} board holds at most {most}, "
            "beside its opening and one safe cell to find"
        )


def generate(recipe: Recipe, seed: int) -> Shard:
    size, boards = recipe.shape.size, _boards(recipe, seed)
    common = Minefield(size, "", (0, 0)).record() | {"method": boards.method}
    layouts = boards.layouts.astype(np.uint32).view(f"U{size.width}")[..., 0].tolist()
    records = [
        {**common, "rows": rows, "start": [*divmod(start, size.width)]}
        for rows, start in zip(layouts, boards.starts, strict=True)
    ]
    profiles = {code: Profile.from_code(code) for code in set(boards.codes)}
    columns = records, map(profiles.__getitem__, boards.codes), boards.difficulties, boards.patterns
    return Shard([*map(Generated, *columns)], boards.attempts, boards.nodes)


def tabulate(recipe: Recipe, seed: int) -> Table:
    size, boards = recipe.shape.size, _boards(recipe, seed)
    head = b'{"kind":"minesweeper","width":%d,"height":%d,"rows":["' % size
    tail, method = b'"],"start":[%d,%d],"method":"%s"', boards.method.encode()
    tails = {start: tail % (*divmod(start, size.width), method) for start in set(boards.starts)}
    rows = zip(joined(head, b'","', boards.layouts), boards.starts, strict=True)
    return Table(
        [text + tails[start] for text, start in rows],
        least_copies_of(boards.layouts),
        boards.codes,
        boards.difficulties,
        boards.patterns,
        boards.attempts,
        boards.nodes,
    )


def _boards(recipe: Recipe, seed: int) -> _Boards:
    check_recipe(recipe)
    size, mines = recipe.shape.size, recipe.shape.mines or 0
    board = _seeded_board(size, mines, seed, COMMAND_BUDGET)
    mask = value = mask_of([recipe.technique or ""], TECHNIQUES) << TECHNIQUES_SHIFT
    if recipe.grade is not None:
        mask, value = mask | max(Grade) << GRADE_SHIFT, value | recipe.grade << GRADE_SHIFT
        board["reach"] = recipe.grade + 1
    repairing = not is_rejection_practical(size, mines)
    most = min(SHARD_PUZZLES, SHARD_CELLS // size.area)
    batch = _attempt(board, NOWHERE, repairing, SHARD_WORK, most, (mask, value))
    difficulties, patterns = drain_kept(board)
    wanted = mask_of([recipe.pattern or ""], PATTERNS)
    kept = patterns & wanted == wanted
    return _Boards(
        batch.layouts[kept],
        batch.starts[kept].tolist(),
        batch.codes[kept].tolist(),
        difficulties[kept].tolist(),
        patterns[kept].tolist(),
        "repaired" if repairing else "uniform",
        batch.attempts,
        int(board["work"]),
    )


def generate_from(size: Size, mines: int, start: Cell, seed: int, budget: int) -> Minefield:
    """A no-guess board with a zero at the start. Raises OutOfBudget if none is found in time."""
    if not size.holds(*start):
        raise Refusal(f"{list(start)} is not a cell of a {size} board")
    _check_mines(size, mines, start)
    board = _seeded_board(size, mines, seed, budget)
    for repairing, work in ((False, min(SHARD_WORK, budget // 8)), (True, budget)):
        for layout in _attempt(board, cell_at(*start), repairing, work, 1).layouts:
            return Minefield(size, layout.tobytes().decode(), start)
    raise OutOfBudget


@lru_cache(maxsize=256)
def is_rejection_practical(size: Size, mines: int) -> bool:
    """Whether drawing layouts at random finds no-guess ones often enough.

    Decided by a trial from a fixed seed, so that a series has one method everywhere.
    """
    work = TRIAL_PUZZLES * TRIAL_WORK_PER_CELL * size.area
    trial = _attempt(_seeded_board(size, mines, 0, work), NOWHERE, False, work, TRIAL_PUZZLES)
    return len(trial.codes) == TRIAL_PUZZLES


def _seeded_board(size: Size, mines: int, seed: int, budget: int) -> Board:
    board = new_board(size, mines, budget)
    board["random"] = seed % 2**64
    return board


def _attempt(
    board: Board,
    start: int,
    repairing: bool,
    work: int,
    most: int,
    wanted: tuple[int, int] = ANY_PROFILE,
) -> _Batch:
    size = Size(int(board["width"]), int(board["height"]))
    found = np.empty((most, 2), np.int64)
    layouts = np.empty((most, size.height, size.width), np.uint8)
    count, attempts = run_attempts(board, start, repairing, work, wanted, found, layouts)
    rows, columns = np.divmod(found[:count, 0] - ORIGIN, STRIDE)
    return _Batch(layouts[:count], rows * size.width + columns, found[:count, 1], attempts)
