"""The index against plain lists, over several blocks."""

import random
from typing import NamedTuple

import numpy as np
import pytest

from puzzles.index.filters import Filters
from puzzles.index.kernels import BLOCK
from puzzles.index.order import Order
from puzzles.index.populations import Index, Listed, Without
from puzzles.index.selection import Selection
from solver.core.profile import Grade, Profile, Tag

LENGTH = 2 * BLOCK + 1000
FILTERS = [
    Filters(),
    Filters(grades=(1, 3)),
    Filters(techniques=0b101, without_techniques=0b010, marks=(2,)),
    Filters(traits=1, symmetry=0b0110, min_effort=2),
    Filters(without_traits=1, grades=(0,), marks=(1,), techniques=0b111),
    Filters(marks=(99,)),
    Filters(difficulty=(2, 3), patterns=1 << 40, without_patterns=1, grades=(2,)),
]
KEYS = {
    Order.NUMBER: lambda group: (),
    Order.HARDEST: lambda group: (-group.profile.grade, -group.profile.effort),
    Order.RISING: lambda group: (group.difficulty,),
    Order.FALLING: lambda group: (-group.difficulty,),
}


class Group(NamedTuple):
    profile: Profile
    difficulty: int
    patterns: int


def passes(group, filters):
    profile, (low, high) = group.profile, filters.difficulty or (1, 100)
    return (
        low <= group.difficulty <= high
        and group.patterns & filters.patterns == filters.patterns
        and not group.patterns & filters.without_patterns
        and (not filters.grades or profile.grade in filters.grades)
        and (not filters.marks or profile.marks in filters.marks)
        and (not filters.symmetry or bool(profile.symmetry & filters.symmetry))
        and profile.effort >= filters.min_effort
        and profile.techniques & filters.techniques == filters.techniques
        and profile.traits & filters.traits == filters.traits
        and not profile.techniques & filters.without_techniques
        and not profile.traits & filters.without_traits
    )


@pytest.fixture(scope="module")
def profiles():
    rng = random.Random(1)
    kinds = [
        Profile(Grade(rng.randrange(4)), *(rng.randrange(limit) for limit in (4, 3, 8, 2, 16)))
        for _ in range(600)
    ]
    masks = [0, 1, 1 << 40, 1 << 40 | 1]
    kinds = [Group(kind, rng.choice([1, 2, 3, 100]), rng.choice(masks)) for kind in kinds * 3]
    return dict(enumerate(rng.choices(kinds, k=LENGTH), 1))


@pytest.fixture(scope="module")
def index(profiles):
    of_group = {group: (group.profile.code, *group[1:]) for group in set(profiles.values())}
    rows = np.array([(number, *of_group[group]) for number, group in profiles.items()])
    return Index.of(np.empty(0, np.int64)).plus(rows[:1000]).plus(rows[1000:])


@pytest.fixture(
    scope="module",
    params=["all", "listed", "short", "all but a few", "without", "remaining", "nested"],
)
def population(request, index):
    """A population, and its numbers as a set."""
    rng, everything = random.Random(2), set(range(1, LENGTH + 1))
    few = {1, BLOCK, BLOCK + 1, LENGTH, *rng.sample(range(1, LENGTH), 5000)}
    most = rng.sample(range(1, LENGTH + 1), LENGTH - 3000)
    remaining = Without(index, Listed(index, ()))
    for part in (most[:10], most[10:-500], most[-500:]):
        remaining = remaining.without(np.array(part))
    return {
        "all": (index, everything),
        "listed": (Listed(index, few | {0, LENGTH + 1}), few),
        "short": (Listed(index, [1, BLOCK]).plus(np.array([LENGTH])), {1, BLOCK, LENGTH}),
        "all but a few": (Without(index, Listed(index, [2, LENGTH])), everything - {2, LENGTH}),
        "without": (Without(index, Listed(index, few)), everything - few),
        "remaining": (remaining, everything - set(most)),
        "nested": (Without(remaining, Listed(index, few)), everything - set(most) - few),
    }[request.param]


@pytest.mark.parametrize("sort", Order)
@pytest.mark.parametrize("filters", FILTERS)
def test_a_selection_is_the_sorted_list_of_what_passes(profiles, population, filters, sort):
    among, numbers = population

    def order(number):
        return *KEYS[sort](profiles[number]), number

    wanted = {profile for profile in set(profiles.values()) if passes(profile, filters)}
    expected = sorted((number for number in numbers if profiles[number] in wanted), key=order)
    selection = Selection(among, filters, order=sort)

    assert len(selection) == len(expected)
    assert selection[:] == expected
    for start in (1, len(expected) // 2, max(0, len(expected) - 7), len(expected) + 5):
        assert selection[start : start + 60] == expected[start : start + 60]
    for number in (1, BLOCK, BLOCK + 1, LENGTH, *expected[:1], *expected[-1:]):
        key = order(number)
        place = next((at for at, n in enumerate(expected) if order(n) >= key), len(expected))
        others = [n for n in expected[place : place + 2] + expected[:1] if n != number]
        assert selection.rank(number) == place
        assert (number in selection) == (number in expected)
        assert selection.after(number) == next(iter(others), None)


@pytest.mark.parametrize("filters", FILTERS)
def test_the_count_beside_a_choice_is_what_choosing_it_gives(population, filters):
    among, _ = population

    def count(**changes):
        return len(Selection(among, Filters(**vars(filters) | changes)))

    def by_tag(field, bits):
        tags = [Tag(str(bit), "", "", bit) for bit in bits]
        return list(filters.counts_by_tag(among, field, tags).values())

    for field, name in (("grade", "grades"), ("marks", "marks")):
        spread = filters.spread(among, field)
        assert [spread.get(value, 0) for value in range(4)] == [
            count(**{name: (value,)}) for value in range(4)
        ]
    assert filters.spread(among, "difficulty") == {
        value: found for value in (1, 2, 3, 100) if (found := count(difficulty=(value, value)))
    }
    needed, banned = filters.techniques, filters.without_techniques
    assert by_tag("techniques", (0, 1, 2)) == [
        (
            count(techniques=needed | bit, without_techniques=banned & ~bit),
            count(techniques=needed & ~bit, without_techniques=banned | bit),
        )
        for bit in (1, 2, 4)
    ]
    needed, banned = filters.patterns, filters.without_patterns
    assert by_tag("patterns", (0, 9, 40)) == [
        (
            count(patterns=needed | bit, without_patterns=banned & ~bit),
            count(patterns=needed & ~bit, without_patterns=banned | bit),
        )
        for bit in (1, 1 << 9, 1 << 40)
    ]


def test_a_random_pick_reaches_every_member_and_nothing_else(index):
    random.seed(3)
    selection = Selection(Listed(index, [5, BLOCK + 5, LENGTH]), Filters())
    assert {selection.any() for _ in range(60)} == {5, BLOCK + 5, LENGTH}
    assert Selection(Listed(index, []), Filters()).any() is None
