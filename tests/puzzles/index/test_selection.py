"""The index against plain lists, over several blocks."""

import random

import numpy as np
import pytest

from puzzles.index.filters import Filters
from puzzles.index.kernels import BLOCK
from puzzles.index.populations import Index, Listed, Remaining, Without
from puzzles.index.selection import Selection
from solver.profile import Grade, Profile

LENGTH = 2 * BLOCK + 1000
FILTERS = [
    Filters(),
    Filters(grades=(1, 3)),
    Filters(techniques=0b101, without_techniques=0b010, marks=(2,)),
    Filters(traits=1, symmetry=0b0110, min_effort=2),
    Filters(without_traits=1, grades=(0,), marks=(1,), techniques=0b111),
    Filters(marks=(99,)),
]


def passes(profile, filters):
    return (
        (not filters.grades or profile.grade in filters.grades)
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
    return dict(enumerate(rng.choices(kinds, k=LENGTH), 1))


@pytest.fixture(scope="module")
def index(profiles):
    codes = {profile: profile.code for profile in set(profiles.values())}
    return Index.of(np.array([codes[profile] for profile in profiles.values()]))


@pytest.fixture(scope="module", params=["all", "listed", "without", "remaining", "nested"])
def population(request, index):
    """A population, and its numbers as a set."""
    rng, everything = random.Random(2), set(range(1, LENGTH + 1))
    few = {1, BLOCK, BLOCK + 1, LENGTH, *rng.sample(range(1, LENGTH), 5000)}
    most = rng.sample(range(1, LENGTH + 1), LENGTH - 3000)
    remaining = Remaining(index)
    remaining.strike(np.array(most[:10]))
    remaining.strike(np.array(most[10:]))
    return {
        "all": (index, everything),
        "listed": (Listed(index, few | {0, LENGTH + 1}), few),
        "without": (Without(index, Listed(index, few)), everything - few),
        "remaining": (remaining, everything - set(most)),
        "nested": (Without(remaining, Listed(index, few)), everything - set(most) - few),
    }[request.param]


@pytest.mark.parametrize("hardest", [False, True])
@pytest.mark.parametrize("filters", FILTERS)
def test_a_selection_is_the_sorted_list_of_what_passes(profiles, population, filters, hardest):
    among, numbers = population

    def order(number):
        profile = profiles[number]
        return (-profile.grade, -profile.effort, number) if hardest else (number,)

    wanted = {profile for profile in set(profiles.values()) if passes(profile, filters)}
    expected = sorted((number for number in numbers if profiles[number] in wanted), key=order)
    selection = Selection(among, filters, hardest=hardest)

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

    for field, name in (("grade", "grades"), ("marks", "marks")):
        spread = filters.spread(among, field)
        assert [spread.get(value, 0) for value in range(4)] == [
            count(**{name: (value,)}) for value in range(4)
        ]
    needed, banned = filters.techniques, filters.without_techniques
    assert filters.tag_counts(among, "techniques", 3) == [
        (
            count(techniques=needed | bit, without_techniques=banned & ~bit),
            count(techniques=needed & ~bit, without_techniques=banned | bit),
        )
        for bit in (1, 2, 4)
    ]


def test_a_random_pick_reaches_every_member_and_nothing_else(index):
    random.seed(3)
    selection = Selection(Listed(index, [5, BLOCK + 5, LENGTH]), Filters())
    assert {selection.any() for _ in range(60)} == {5, BLOCK + 5, LENGTH}
    assert Selection(Listed(index, []), Filters()).any() is None
