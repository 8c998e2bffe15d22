"""Every named pattern: its name, its exact definition and the predicate that decides it.

Each family runs from the general to the particular, so a step goes by the last name that it has.
Stored puzzles hold the bits, so they never change; a new pattern takes an unused one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations

from solver.core.profile import Tag
from solver.minesweeper.patterns.shapes import MANY, Number, Sighting, share_a_side, touch

Predicate = Callable[[Sighting], bool]

COUNTER = (0,)
ONE, TWO, THREE, FOUR = (1,), (2,), (3,), (4,)


@dataclass(frozen=True, kw_only=True)
class Pattern(Tag):
    """Its `idea` is its exact definition."""

    bit: int
    sizes: tuple[int, ...]
    """The sizes of sighting that its predicate is asked about."""
    holds: Predicate

    @property
    def in_words(self) -> str:
        """Its name as a sentence has it."""
        return IN_WORDS.get(self.slug, f"the {self.name} pattern")


IN_WORDS = {
    "hole": "a hole",
    "triangle": "a triangle",
    "one-three-one-corner": "the 1-3-1 corner",
    "two-two-two-corner": "the 2-2-2 corner",
    "dependency-chain": "a dependency chain",
    "t-pattern": "the T-pattern",
    "mine-counting": "mine counting",
    "combinations": "a matter of combinations",
}

_listed: list[Pattern] = []


def _family(family: str, sizes: tuple[int, ...]) -> Callable[..., Callable[[Predicate], Predicate]]:
    """A decorator that lists a predicate as a pattern, with the function's name as its slug."""

    def pattern(name: str, idea: str, *, bit: int) -> Callable[[Predicate], Predicate]:
        def add(holds: Predicate) -> Predicate:
            slug = holds.__name__.replace("_", "-")
            _listed.append(
                Pattern(slug, name, idea, bit=bit, family=family, sizes=sizes, holds=holds)
            )
            return holds

        return add

    return pattern


basic = _family("One number", ONE)
pair = _family("Plain pairs", TWO)
reduction = _family("Reductions", TWO)
line = _family("Lines", TWO)
holes = _family("Holes", TWO)
triangles = _family("Triangles", TWO)
triple = _family("Three numbers", THREE)
chain = _family("Longer chains", (*FOUR, MANY))
counter = _family("The counter", COUNTER)


def _numbers_touch(step: Sighting) -> bool:
    first, second = step.shape.numbers
    return touch(first.cell, second.cell)


def _own_cells(step: Sighting) -> int:
    """How many cells only the first number of a pair sees. The step proves them safe."""
    return len(step.shape.numbers[0].sees - step.shape.shared)


def _plain(step: Sighting, *reads: int) -> bool:
    """Whether a pair reads 1 and one of these, and is no hole, triangle or T5."""
    low, high = step.shape.reads
    return low == 1 and high in reads and not (hole(step) or triangle(step) or t5(step))


def _along_a_wall(step: Sighting) -> bool:
    return len(step.shape.shared) == 2 and share_a_side(*step.shape.shared)


def _corner(step: Sighting, ends: int, middle: int) -> bool:
    return any(
        (first.reads, corner.reads, last.reads) == (ends, middle, ends)
        and share_a_side(first.cell, corner.cell)
        and share_a_side(corner.cell, last.cell)
        and touch(first.cell, last.cell)
        for first, corner, last in permutations(step.shape.numbers)
    )


def _remainder(outer: Number, inner: Number) -> frozenset[tuple[int, int]]:
    """What is left of a number's cells, if it sees all those of another."""
    return outer.sees - inner.sees if inner.sees < outer.sees else frozenset()


@basic("B1", "One number sees just as many cells as it reads.", bit=0)
def b1(step: Sighting) -> bool:
    (number,) = step.shape.numbers
    return number.reads == len(number.sees)


@basic("B2", "One number reads 0.", bit=1)
def b2(step: Sighting) -> bool:
    return step.shape.reads == (0,)


@pair("1-1", "A plain pair reads 1 and 1, and proves exactly one cell safe.", bit=2)
def one_one(step: Sighting) -> bool:
    return _plain(step, 1) and _own_cells(step) == 1


@pair("1-1+", "A plain pair reads 1 and 1, and proves two or more cells safe.", bit=3)
def one_one_plus(step: Sighting) -> bool:
    return _plain(step, 1) and _own_cells(step) > 1


@pair("1-2", "A plain pair reads 1 and 2, and the 2 sees every cell that the 1 does.", bit=4)
def one_two(step: Sighting) -> bool:
    return _plain(step, 2) and not _own_cells(step)


@pair(
    "1-2+",
    "A plain pair reads 1 and 3 or more, and the larger sees every cell that the 1 does.",
    bit=5,
)
def one_two_plus(step: Sighting) -> bool:
    return _plain(step, *range(3, 9)) and not _own_cells(step)


@pair("1-2C", "A plain pair reads 1 and 2, and the 1 sees a cell that the 2 does not.", bit=6)
def one_two_c(step: Sighting) -> bool:
    return _plain(step, 2) and _own_cells(step) > 0


@pair(
    "1-2C+",
    "A plain pair reads 1 and 3 or more, and the 1 sees a cell that the larger does not.",
    bit=7,
)
def one_two_c_plus(step: Sighting) -> bool:
    return _plain(step, *range(3, 9)) and _own_cells(step) > 0


@reduction("1-1R", "A plain pair reads 1 and 1, and either shows more than it reads.", bit=8)
def one_one_r(step: Sighting) -> bool:
    return _plain(step, 1) and step.reduced


@reduction("1-2R", "A plain pair reads 1 and 2, and either shows more than it reads.", bit=9)
def one_two_r(step: Sighting) -> bool:
    return _plain(step, 2) and step.reduced


@line(
    "1-2-1",
    "A pair along a wall reads 1 and 2, and the next number in its line reads 1.",
    bit=10,
)
def one_two_one(step: Sighting) -> bool:
    return step.run == (1, 2, 1) and _along_a_wall(step)


@line("1-2-1R", "A 1-2-1 in which any of the three numbers shows more than it reads.", bit=11)
def one_two_one_r(step: Sighting) -> bool:
    return one_two_one(step) and step.run_reduced


@line(
    "1-2-2-1",
    "A pair along a wall reads 1 and 2, and the next two numbers in its line read 2 and 1.",
    bit=12,
)
def one_two_two_one(step: Sighting) -> bool:
    return step.run == (1, 2, 2, 1) and _along_a_wall(step)


@holes(
    "Hole",
    "Two numbers read 1 and share exactly two cells, "
    "and either those cells do not touch or the numbers do not.",
    bit=13,
)
def hole(step: Sighting) -> bool:
    shape = step.shape
    return (
        shape.reads == (1, 1)
        and len(shape.shared) == 2
        and not (touch(*shape.shared) and _numbers_touch(step))
    )


@holes(
    "H1",
    "A hole whose numbers touch, where both shared cells share a side with the 1 that sees more.",
    bit=14,
)
def h1(step: Sighting) -> bool:
    outer = step.shape.numbers[0].cell
    flanking = (share_a_side(outer, cell) for cell in step.shape.shared)
    return hole(step) and _numbers_touch(step) and all(flanking)


@holes("H2", "A hole whose numbers touch, and that is no H1.", bit=15)
def h2(step: Sighting) -> bool:
    return hole(step) and _numbers_touch(step) and not h1(step)


@holes("H3", "A hole whose numbers do not touch.", bit=16)
def h3(step: Sighting) -> bool:
    return hole(step) and not _numbers_touch(step)


@triangles("Triangle", "Two numbers that touch share exactly three cells.", bit=17)
def triangle(step: Sighting) -> bool:
    return len(step.shape.shared) == 3 and _numbers_touch(step)


@triangles("T1", "A triangle that reads 1 and 1.", bit=18)
def t1(step: Sighting) -> bool:
    return triangle(step) and step.shape.reads == (1, 1)


@triangles("T2", "A triangle that reads 1 and 2.", bit=19)
def t2(step: Sighting) -> bool:
    return triangle(step) and step.shape.reads == (1, 2)


@triangles("T3", "A triangle that reads 2 and 3.", bit=20)
def t3(step: Sighting) -> bool:
    return triangle(step) and step.shape.reads == (2, 3)


@triangles("T4", "A triangle that reads 2 and 4.", bit=21)
def t4(step: Sighting) -> bool:
    return triangle(step) and step.shape.reads == (2, 4)


@triangles(
    "T5",
    "Two numbers that touch read 1 and 2, and share exactly two cells, which do not touch.",
    bit=22,
)
def t5(step: Sighting) -> bool:
    shape = step.shape
    return (
        shape.reads == (1, 2)
        and len(shape.shared) == 2
        and _numbers_touch(step)
        and not touch(*shape.shared)
    )


@triple(
    "1-3-1 corner",
    "Three numbers form an L: the middle one shares a side with both others. "
    "It reads 3, and they read 1.",
    bit=23,
)
def one_three_one_corner(step: Sighting) -> bool:
    return step.shape.reads == (1, 1, 3) and _corner(step, ends=1, middle=3)


@triple(
    "2-2-2 corner",
    "Three numbers form an L: the middle one shares a side with both others. All three read 2.",
    bit=24,
)
def two_two_two_corner(step: Sighting) -> bool:
    return step.shape.reads == (2, 2, 2) and _corner(step, ends=2, middle=2)


@triple(
    "1>2<1",
    "Three numbers read 1, 2 and 1, and exactly one of the 1s sees each cell of the 2.",
    bit=25,
)
def two_between_ones(step: Sighting) -> bool:
    first, second, two = step.shape.numbers
    return step.shape.reads == (1, 1, 2) and two.sees <= first.sees ^ second.sees


@chain("Dependency chain", "Four or more numbers, without the counter.", bit=26)
def dependency_chain(step: Sighting) -> bool:
    return step.size >= 4


@chain(
    "T-pattern",
    "Four numbers read 1, 1, 2 and 3. The 3 sees every cell of one 1, and the 2 every cell of "
    "the other. Of the cells that this leaves to the 3, exactly one is not left to the 2 as well.",
    bit=27,
)
def t_pattern(step: Sighting) -> bool:
    if step.shape.reads != (1, 1, 2, 3):
        return False
    *ones, two, three = step.shape.numbers
    return any(
        (left := _remainder(two, second)) and len(_remainder(three, first) - left) == 1
        for first, second in permutations(ones)
    )


@counter("Mine counting", "The counter settles a cell that no number on the board sees.", bit=28)
def mine_counting(step: Sighting) -> bool:
    return step.settles_unseen


@counter("Combinations", "The counter settles a cell that a number on the board sees.", bit=29)
def combinations(step: Sighting) -> bool:
    return step.settles_seen


PATTERNS = tuple(_listed)
BY_SLUG = {pattern.slug: pattern for pattern in PATTERNS}
_BY_SIZE = [[p for p in PATTERNS if size in p.sizes] for size in range(MANY + 1)]


@lru_cache(maxsize=4096)
def patterns_of(step: Sighting) -> tuple[Pattern, ...]:
    """Every pattern that a step shows. The last is the name that a player would call it by."""
    return tuple(pattern for pattern in _BY_SIZE[step.size] if pattern.holds(step))
