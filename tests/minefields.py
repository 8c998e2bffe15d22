"""Minesweeper positions for tests, and the brute force that judges them."""

from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

from hypothesis import strategies as st

from solver.core.grid import Size
from solver.core.limits import WEB_BUDGET
from solver.minesweeper import rules
from solver.minesweeper.engine.grading import certify
from solver.minesweeper.position import Position
from solver.minesweeper.puzzle import Minefield

EXPERT = Size(30, 16)


def position(mines, *rows):
    return Position(Size(len(rows[0]), len(rows)), mines, "".join(rows))


def minefield(size, mined, start=(0, 0)):
    return Minefield(size, "".join(".*"[cell in mined] for cell in range(size.area)), start)


def agreeing(position):
    """Every set of mined cells that agrees with a position, found by trying them all."""
    width = position.size.width

    def touching(cell, mined):
        return sum(
            abs(cell // width - mine // width) <= 1 and abs(cell % width - mine % width) <= 1
            for mine in mined
        )

    numbers = [(cell, int(symbol)) for cell, symbol in enumerate(position.view) if symbol.isdigit()]
    return [
        frozenset(mined)
        for mined in combinations(position.covered, position.mines)
        if all(touching(cell, mined) == number for cell, number in numbers)
    ]


def is_forgiving(rule_set, position):
    """Whether an optimistic rule set lets only a provable mine lose here."""
    return rule_set == "really-optimistic" or set(position.covered) == set().union(
        *agreeing(position)
    )


def fate_by_the_rule(rule_set, puzzle, view, move):
    """What an optimistic rule set must make of a move: `made`, `lost` or `declined`."""
    position, targets = Position.of(puzzle, view), rules.targets(puzzle, view, move)
    if not is_forgiving(rule_set, position):
        return "lost" if any(puzzle.layout[target] == "*" for target in targets) else "made"
    layouts = agreeing(position)
    if frozenset(targets).intersection(*layouts):
        return "lost"
    return "made" if any(mined.isdisjoint(targets) for mined in layouts) else "declined"


@st.composite
def small_games(draw):
    """A small minefield and a view of it, with flags both right and wrong."""
    size = Size(draw(st.integers(2, 5)), draw(st.integers(2, 4)))
    rng = draw(st.randoms(use_true_random=True))
    start, *others = rng.sample(range(size.area), size.area)
    mined = others[: rng.randint(1, min(5, size.area - 2))]
    puzzle = minefield(size, mined, divmod(start, size.width))
    shown = rng.uniform(0, 0.6)
    view = "".join(
        number
        if cell == start or (cell not in mined and rng.random() < shown)
        else rng.choice("HHHF")
        for cell, number in enumerate(puzzle.numbers)
    )
    return puzzle, view


@cache
def graded(size, mines, grade, count):
    """The first no-guess puzzles of a grade among seeded random boards, with their certificates."""
    rng, found = Random(0), []
    while len(found) < count:
        puzzle = minefield(size, set(rng.sample(range(size.area), mines)))
        for start, _ in puzzle.openings():
            result = certify(started := replace(puzzle, start=start), WEB_BUDGET)
            if result.profile and result.profile.grade == grade:
                found.append((started, result.certificate))
                break
    return found


def scattered(size, density, shown, rng):
    """Numbers shown at random all over a board: the kind of position that is hardest to count."""
    puzzle = minefield(size, set(rng.sample(range(size.area), int(size.area * density))))
    view = "".join(
        number if number.isdigit() and rng.random() < shown else rules.COVERED
        for number in puzzle.numbers
    )
    return Position.of(puzzle, view)
