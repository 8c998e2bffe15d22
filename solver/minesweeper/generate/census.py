"""Every no-guess puzzle of a small grid.

`views.py` finds the layouts behind each opening, up to turning and mirroring, and the engine grades
one puzzle for each set of copies.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.census.permutation import Keys
from solver.census.survey import Survey, Surveyor
from solver.core.grid import Size
from solver.core.motions import Cells, images_of
from solver.core.profile import EFFORT_SHIFT, GRADE_SHIFT, Grade, Profile, counted_by
from solver.minesweeper.engine.bits import count_bits
from solver.minesweeper.engine.board import (
    EXACT_DEPTH_CELLS,
    MAX_KEPT,
    ORIGIN,
    STRIDE,
    UNLIMITED,
    Board,
    board_of,
    cell_at,
    count_numbers,
    new_board,
)
from solver.minesweeper.engine.depth import Memory, exact_depth, new_memory
from solver.minesweeper.engine.rounds import begin, proceed, profile_code
from solver.minesweeper.engine.sightings import keep_solve
from solver.minesweeper.generate.keys import (
    START_SHIFT,
    key_of,
    key_type,
    layouts_and_starts,
    puzzle_of,
    start_shift,
)
from solver.minesweeper.generate.openings import first_cells, openings_at
from solver.minesweeper.generate.views import no_guess_layouts
from solver.minesweeper.patterns.bulk import drain_kept
from solver.minesweeper.puzzle import Minefield
from solver.minesweeper.techniques import NEEDS_COUNTER
from solver.runtime.kernels import OUTER, kernel

LARGE = (Size(6, 5), Size(6, 6))
POSITIONS_REMEMBERED = 1 << 16
EVIL = int(Grade.EVIL)
BELOW_EFFORT = (1 << EFFORT_SHIFT) - 1


def shard_count(size: Size) -> int:
    """The 5x5 has 16, and the 6x6 has 256."""
    return max(1, 1 << size.area // 3 >> 4)


def survey_shard(size: Size, shard: int) -> Survey:
    layouts, openings = no_guess_layouts(size, shard, shard_count(size))
    keys = (layouts | first_cells(openings) << start_shift(size)).astype(key_type(size))
    board, memory = new_board(size, 0, UNLIMITED), new_memory(POSITIONS_REMEMBERED)
    batches = np.split(keys, range(MAX_KEPT, len(keys), MAX_KEPT))
    return Survey.joined([_graded(board, memory, size, batch) for batch in batches])


def copies(size: Size, keys: Keys) -> Cells:
    layouts, starts = layouts_and_starts(size, keys)
    openings = images_of(size, openings_at(size, layouts, starts))
    return images_of(size, layouts) | first_cells(openings) << start_shift(size)


def with_depth(puzzle: Minefield, profile: Profile) -> Profile:
    """A certified profile, with the puzzle's depth as its effort on a grid of any size."""
    if profile.grade < Grade.EVIL:
        return profile._replace(effort=profile.grade + 1)
    board = board_of(puzzle, UNLIMITED)
    return profile._replace(effort=exact_depth(board, cell_at(*puzzle.start), new_memory()))


def _graded(board: Board, memory: Memory, size: Size, keys: Keys) -> Survey:
    codes = np.empty(len(keys), np.int64)
    if (graded := _grade(board, memory, *layouts_and_starts(size, keys), codes)) < len(keys):
        raise AssertionError(f"the engine cannot solve {puzzle_of(size, keys[graded])}")
    return Survey(keys, codes, *drain_kept(board))


@kernel(**OUTER)
def _grade(
    board: Board, memory: Memory, layouts: Cells, starts: Cells, codes: NDArray[np.int64]
) -> int:
    """Keep each puzzle's solve, and note its code with its depth. Returns how many it solved."""
    for index in range(len(layouts)):
        layout = layouts[index]
        start = ORIGIN + starts[index] // board.width * STRIDE + starts[index] % board.width
        board.mines = count_bits(layout)
        for row in range(board.height):
            for column in range(board.width):
                board.mined[ORIGIN + row * STRIDE + column] = layout & 1
                layout >>= 1
        count_numbers(board)
        begin(board, start)
        if not proceed(board):
            return index
        depth, code = board.depth, profile_code(board)
        keep_solve(board)
        grade = code >> GRADE_SHIFT
        if grade == EVIL and board.width * board.height > EXACT_DEPTH_CELLS:
            depth = exact_depth(board, start, memory)
        if not depth:
            return index
        codes[index] = grade << GRADE_SHIFT | depth << EFFORT_SHIFT | code & BELOW_EFFORT
    return len(layouts)


def tally(profiles: Mapping[Profile, int]) -> dict[str, Any]:
    return {
        "needs_counter": sum(
            n for profile, n in profiles.items() if profile.traits & NEEDS_COUNTER
        ),
        "by_depth": counted_by("effort", profiles),
        "by_mines": counted_by("marks", profiles),
    }


SURVEYOR = Surveyor(
    key_of=key_of,
    puzzle_of=puzzle_of,
    tally=tally,
    shard_count=shard_count,
    survey_shard=survey_shard,
    copies=copies,
    key_cells=START_SHIFT,
    large=LARGE,
    effort="depth",
    listed_profile=with_depth,
)
