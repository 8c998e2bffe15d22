"""Every no-guess nonogram of a small grid.

One picture stands for all its turned and mirrored copies, and is solved by looking its lines up
in tables that the engine fills. The few that have one solution and stall go to the engine itself.

A *word* holds a set of cells twice, in reading order and then column by column, so that every
line is a run of bits.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from solver.census.permutation import Keys
from solver.census.survey import Survey, Surveyor
from solver.core.grid import Size
from solver.core.limits import COMMAND_BUDGET
from solver.core.motions import PIECE_BITS, bit_matrix, image_tables, images_of, motions_of
from solver.core.profile import Profile
from solver.nonogram.engine.bits import Integers
from solver.nonogram.engine.board import (
    UNKNOWN,
    UNLIMITED,
    Board,
    blank_board,
    is_complete,
    set_clues,
    set_marks,
)
from solver.nonogram.engine.grading import code_of, difficulty_in, solution
from solver.nonogram.engine.rounds import Desk, blank_desk, solve_in_rounds, study
from solver.nonogram.puzzle import EMPTY, FILLED, Nonogram, clue_of
from solver.nonogram.techniques import CONTRADICTION, logic
from solver.runtime.kernels import INNER, OUTER, kernel

CHUNK = 1 << 17
MOST_SHARDS = 16
TECHNIQUE_SHIFT = 56
"""Where a step keeps its technique, above the word of the cells that it settles."""


class Tables(NamedTuple):
    starts: Integers
    """Where each line starts in a word."""
    masks: Integers
    """As many ones as each line has cells."""
    steps: Integers
    """The simplest step by line, the line's picture, and which of its cells are known."""
    words: Integers
    """The word of some cells of a line."""
    siblings: Integers
    """The next picture of a line with the same clue, round in a circle."""
    clues: Integers
    """A number for the clue of each picture of a line."""
    images: Integers
    """As `solver.core.motions.image_tables`."""
    symmetries: Integers
    """The symmetry of a picture that each motion leaves as it is."""


def key_of(puzzle: Nonogram) -> int:
    """The picture of a no-guess puzzle: bit i is cell i in reading order."""
    return sum(1 << index for index, sign in enumerate(solution(puzzle)) if sign == FILLED)


def puzzle_of(size: Size, key: int) -> Nonogram:
    return Nonogram.from_picture(size, _picture(key, size.area))


def shard_count(size: Size) -> int:
    return min(MOST_SHARDS, -(-(1 << size.area) // CHUNK))


def survey_shard(size: Size, shard: int) -> Survey:
    # The least of a picture's copies tends to be small, so early chunks are shared out evenly.
    firsts = range(0, 1 << size.area, CHUNK)[shard :: shard_count(size)]
    keys, codes, difficulties = np.concatenate([_survey_chunk(size, first) for first in firsts]).T
    return Survey(keys.astype(np.uint32), codes.copy(), difficulties.astype(np.uint8))


def copies(size: Size, keys: Keys) -> Integers:
    return images_of(size, keys.astype(np.int64))


def tally(profiles: Mapping[Profile, int]) -> dict[str, Any]:
    by_logic = {"line": 0, "contradiction": 0}
    for profile, count in profiles.items():
        by_logic[logic(profile)] += count
    return {"by_logic": by_logic}


SURVEYOR = Surveyor(
    key_of=key_of,
    puzzle_of=puzzle_of,
    tally=tally,
    shard_count=shard_count,
    survey_shard=survey_shard,
    copies=copies,
    key_cells=2 * PIECE_BITS,
)


def _picture(bits: int, length: int) -> str:
    return "".join(FILLED if bits >> index & 1 else EMPTY for index in range(length))


def _line_steps(length: int) -> tuple[Integers, Integers]:
    """The engine's technique and cells for each picture of a line and each set of known cells."""
    size, bits = Size(length, 1), bit_matrix(length)
    board, desk = blank_board(size, UNLIMITED), blank_desk(size)
    techniques, cells = np.empty((2, len(bits), len(bits)), np.int64)
    for pattern, picture in enumerate(bits):
        set_clues(board, picture)
        for known, values in enumerate(np.where(bits, picture, UNKNOWN)):
            set_marks(board, values)
            techniques[pattern, known] = study(board, desk, 0)
            cells[pattern, known] = desk.offered[0, :, 0].sum()
    return techniques, cells


@lru_cache(maxsize=1)
def _tables(size: Size) -> Tables:
    cells = np.arange(size.area).reshape(size.height, size.width)
    cell_words = 1 << cells | 1 << size.area + cells.reshape(size).T
    lines, most = [*cell_words, *cell_words.T], 1 << max(size)
    line_steps = {length: _line_steps(length) for length in set(size)}
    steps = np.zeros((len(lines), most, most), np.int64)
    words, siblings, clues = np.zeros((3, len(lines), most), np.int64)
    for index, line in enumerate(lines):
        count = 1 << len(line)
        words[index, :count] = bit_matrix(len(line)) @ line
        techniques, settled = line_steps[len(line)]
        steps[index, :count, :count] = techniques << TECHNIQUE_SHIFT | words[index, settled]
        spelt = [clue_of(_picture(pattern, len(line))) for pattern in range(count)]
        for pattern, clue in enumerate(spelt):
            clues[index, pattern] = spelt.index(clue)
            siblings[index, pattern] = (spelt * 2).index(clue, pattern + 1) % count

    lengths = np.array([len(line) for line in lines])
    return Tables(
        starts=np.cumsum(lengths) - lengths,
        masks=(1 << lengths) - 1,
        steps=steps,
        words=words,
        siblings=siblings,
        clues=clues,
        images=image_tables(size),
        symmetries=np.array([int(symmetry) for _, symmetry in motions_of(size)]),
    )


def _survey_chunk(size: Size, first: int) -> Integers:
    """The key, code and difficulty of each puzzle in a chunk that is the least of its copies."""
    found = np.empty((min(CHUNK, 1 << size.area), 3), np.int64)
    board, desk = blank_board(size, COMMAND_BUDGET), blank_desk(size)
    count = _grade_keys(_tables(size), board, desk, np.empty(size.area, np.int64), first, found)
    return found[:count].copy()


@kernel(**INNER)
def _image(images: Integers, motion: int, key: int) -> int:
    image = 0
    for piece in range(len(images)):
        image |= images[piece, key >> piece * PIECE_BITS & (1 << PIECE_BITS) - 1, motion]
    return image


@kernel(**INNER)
def _symmetry_if_least(tables: Tables, key: int) -> int:
    """A picture's symmetry, or -1 if one of its copies has a smaller key."""
    symmetry = 0
    for motion in range(1, len(tables.symmetries)):
        image = _image(tables.images, motion, key)
        if image < key:
            return -1
        if image == key:
            symmetry |= tables.symmetries[motion]
    return symmetry


@kernel(**INNER)
def _part(tables: Tables, word: int, line: int) -> int:
    return int(word >> tables.starts[line] & tables.masks[line])


@kernel(**INNER)
def _solve_by_table(tables: Tables, word: int, log: Integers) -> tuple[int, int]:
    """Take rounds of line steps. Returns how many, and the word of the cells they settle."""
    known = rounds = 0
    while True:
        best, offers = CONTRADICTION << TECHNIQUE_SHIFT, 0
        for line in range(len(tables.starts)):
            step = tables.steps[line, _part(tables, word, line), _part(tables, known, line)]
            best = best | step if (step ^ best) >> TECHNIQUE_SHIFT == 0 else min(best, step)
            offers += step >> TECHNIQUE_SHIFT < CONTRADICTION
        if best >> TECHNIQUE_SHIFT == CONTRADICTION:
            return rounds, known
        known |= best & (1 << TECHNIQUE_SHIFT) - 1
        log[rounds, 0], log[rounds, 2] = best >> TECHNIQUE_SHIFT, offers
        rounds += 1


@kernel(**INNER)
def _has_twin(tables: Tables, height: int, word: int, known: int) -> bool:
    """Whether another picture has the same clues. The rows turn over like an odometer's wheels."""
    twin, row = word, 0
    while row < height:
        own, current = _part(tables, word, row), _part(tables, twin, row)
        sibling = tables.siblings[row, current]
        while (sibling ^ own) & _part(tables, known, row):
            sibling = tables.siblings[row, sibling]
        twin ^= tables.words[row, current ^ sibling]
        if sibling == own:
            row += 1
            continue
        row = 0
        for line in range(height, len(tables.starts)):
            clues = tables.clues[line]
            if clues[_part(tables, twin, line)] != clues[_part(tables, word, line)]:
                break
        else:
            return True
    return False


@kernel(**OUTER)
def _grade_keys(
    tables: Tables, board: Board, desk: Desk, picture: Integers, first: int, found: Integers
) -> int:
    count, area = 0, len(picture)
    for key in range(first, first + len(found)):
        symmetry = _symmetry_if_least(tables, key)
        if symmetry < 0:
            continue
        word = filled = 0
        for row in range(board.height):
            word |= tables.words[row, _part(tables, key, row)]
        for index in range(area):
            picture[index] = key >> index & 1
            filled += picture[index]
        rounds, known = _solve_by_table(tables, word, desk.log)
        if known != (1 << 2 * area) - 1:
            if _has_twin(tables, board.height, word, known):
                continue
            set_clues(board, picture)
            rounds = solve_in_rounds(board, desk, picture)
            if not is_complete(board):
                continue
        found[count, 0] = key
        found[count, 1] = code_of(desk.log[:rounds], len(tables.starts), filled) | symmetry
        found[count, 2] = difficulty_in(desk.log[:rounds])
        count += 1
    return count
