"""Complete line logic, and the techniques that name its steps."""

import random
from itertools import product

import numba
import pytest

from solver.core.grid import Size
from solver.nonogram.engine import instructions  # noqa: F401
from solver.nonogram.engine.bits import load, positions_in, wide
from solver.nonogram.engine.board import (
    UNLIMITED,
    board_of,
    options,
    set_marks,
    values_of,
)
from solver.nonogram.engine.line_techniques import by_counting, by_ends, by_pieces
from solver.nonogram.engine.outlines import draw_outline, stretch_of
from solver.nonogram.engine.rounds import STALE, blank_desk, study
from solver.nonogram.puzzle import Nonogram, clue_of
from solver.nonogram.techniques import CONTRADICTION, LINE_ANALYSIS, TECHNIQUES
from tests.nonograms import random_picture, settled


def row_on_a_board(clue, line):
    board = board_of(Nonogram((clue,), ((),) * len(line)), UNLIMITED)
    set_marks(board, values_of(line))
    return board, blank_desk(Size(len(line), 1))


def step(clue, line):
    """The rank of a line's simplest step, and the line after it."""
    board, desk = row_on_a_board(clue, line)
    technique, cells = study(board, desk, 0), list(line)
    for value, sign in enumerate("x#"):
        for position in positions_in(desk.offered, 0, value):
            cells[position] = sign
    return technique, "".join(cells)


def all_steps(clue, line):
    technique = None
    while technique not in (STALE, CONTRADICTION):
        technique, line = step(clue, line)
    return None if technique == STALE else line


def half_solved_lines(count, lengths):
    dice = random.Random(1)
    for _ in range(count):
        length, longest_run = dice.choice(lengths), dice.randint(1, 5)
        cells = random_picture(dice, Size(length, 1), dice.uniform(0.2, 0.8))
        picture = "".join(cell * dice.randint(1, longest_run) for cell in cells)[:length]
        hidden = dice.uniform(0.4, 1)
        yield picture, "".join("?" if dice.random() < hidden else cell for cell in picture)


@pytest.mark.parametrize(
    ("clue", "before", "after"),
    [
        ((), "?????", "xxxxx"),
        ((1, 1, 1), "?????", "#x#x#"),
        ((2, 1), "?????", "?#???"),
        ((2, 2), "?????", "##x##"),
        ((3,), "?????", "??#??"),
        ((3, 1), "?????", "###x#"),
        ((4,), "?????", "?###?"),
        ((5,), "?????", "#####"),
        ((1,), "??#??", "xx#xx"),
        ((2, 1), "????#", "?#?x#"),
        ((100,), "?" * 100, "#" * 100),
        ((1,) * 50, "?" * 99, "#x" * 49 + "#"),
        ((1,), "#" + "?" * 99, "#" + "x" * 99),
        ((2,), "?" * 64 + "#" + "?" * 35, "x" * 63 + "?#?" + "x" * 34),
        ((100,) * 100, "?" * 100, None),
        *(((size,), "?" * size, "#" * size) for size in range(59, 66)),
        *(((1,), "?" * size + "#", "x" * size + "#") for size in range(58, 66)),
        *(((block,), "?" * size, None) for size in (5, 60) for block in (61, 64, 65, 100)),
        ((60,), "?" * 5, None),
    ],
)
def test_line_steps_settle_the_known_examples(clue, before, after):
    assert all_steps(clue, before) == after


def test_line_steps_match_brute_force_on_every_short_line():
    for length in range(1, 6):
        clues = {clue_of("".join(cells)) for cells in product("#x", repeat=length + 1)}
        for clue, line in product(clues, map("".join, product("#x?", repeat=length))):
            assert all_steps(clue, line) == settled(clue, line), (clue, line)


def test_line_steps_match_brute_force_across_the_boundary_of_a_machine_word():
    for picture, line in half_solved_lines(300, [10]):
        clue, margin = clue_of(picture), "x" * 59
        assert all_steps(clue, margin + line) == margin + settled(clue, line), (clue, line)


@pytest.mark.parametrize(
    ("slug", "clue", "before", "after", "near_miss"),
    [
        ("full-line", (3, 1), "?????", "###x#", "??????"),
        ("full-line", (1, 2), "#x??x", "#x##x", "#x???"),
        ("finished-line", (1,), "??#??", "xx#xx", "??x??"),
        ("overlap", (3,), "?????", "??#??", "??????"),
        ("overlap", (3,), "xx????", "xx?##?", "?x????????"),
        ("punctuating", (2, 1), "##???", "##x??", "#????"),
        ("glue", (2,), "#????", "##???", "?#???"),
        ("gap-too-small", (2,), "?x???", "xx???", "??x???"),
        ("joining", (4,), "???#?#???", "???###???", "???###???"),
        ("splitting", (2, 2), "??#?#??", "??#x#??", "??#??#??"),
        ("mercury", (3, 1), "???#?????", "x??#?????", "????#?????"),
        ("out-of-reach", (2,), "?#???", "?#?xx", "?#?"),
        ("line-analysis", (1, 1), "?xxx?", "#xxx#", "??x??"),
    ],
)
def test_a_technique_names_its_example_and_not_a_near_miss(slug, clue, before, after, near_miss):
    technique, line = step(clue, before)
    assert (TECHNIQUES[technique].slug, line) == (slug, after)
    assert step(clue, near_miss)[0] not in (technique, STALE)


def test_a_mirrored_line_has_the_mirrored_step():
    for picture, line in half_solved_lines(4000, [5, 8, 12, 20, 100]):
        technique, after = step(clue_of(picture), line)
        assert step(clue_of(picture[::-1]), line[::-1]) == (technique, after[::-1])


@numba.njit
def unaided(board, desk):
    """What the techniques claim when complete logic does not tell them which cells are settled."""
    empty, filled = load(board.known, 0, 0), load(board.known, 0, 1)
    clue, outline = board.blocks[: board.bounds[1]], desk.outlines[0]
    draw_outline(outline, clue, board.width)
    step = by_counting(wide(1), outline, stretch_of(wide(1), outline, empty, filled), filled)
    if not step[1] | step[2]:
        step = by_ends(wide(1), outline, empty, filled)
    if not step[1] | step[2]:
        step = by_pieces(wide(1), outline, empty, filled)
    may_empty, may_fill = options(board, 0, empty, filled)
    return step[0], bool(step[1] & may_fill | step[2] & may_empty)


def test_each_technique_is_sound_by_its_own_reasoning():
    seen = set()
    joinable = ("xxx####xx", "???#?#???")  # Too rare to count on among random lines.
    for picture, line in [joinable, *half_solved_lines(6000, [5, 8, 12, 20, 100])]:
        if "?" in line:
            board, desk = row_on_a_board(clue_of(picture), line)
            proved = study(board, desk, 0)
            claimed, is_wrong = unaided(board, desk)
            assert claimed == min(proved, LINE_ANALYSIS), (picture, line)
            assert not is_wrong, (picture, line)
            seen.add(proved)
    assert seen == set(range(len(TECHNIQUES)))
