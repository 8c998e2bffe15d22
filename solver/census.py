"""Every puzzle of a small grid, in the order that gives each its number."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.game import Game
from solver.grid import Size
from solver.kernels import kernel
from solver.limits import Refusal
from solver.permutation import Keys, shuffled
from solver.profile import Grade, Profile, tags_in
from solver.survey import Progress, Survey, check_census_size

ID_BITS = 16
CHUNK = 1 << 16
NO_CODE = -1
SURVEY_SHARE = 0.9


class WrongOrder(Exception):
    """A census came out in another order than its addresses promise."""


class WrongProfiles(Exception):
    """A census came out with other grades or techniques than were released."""


@dataclass(frozen=True)
class Census:
    order: Keys
    """The shuffled keys, ascending. Puzzle n has the key that shuffles to order[n - 1]."""
    codes: NDArray[np.int64]
    """The distinct profiles, ascending."""
    profile_of: NDArray[np.uint16]
    """For each puzzle, the place of its profile in `codes`."""

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.order.astype("<u4", copy=False).data).hexdigest()

    @property
    def profile_digest(self) -> str:
        digest = hashlib.sha256(self.codes.astype("<i8", copy=False).data)
        digest.update(self.profile_of.astype("<u2", copy=False).data)
        return digest.hexdigest()

    def profiles(self) -> dict[Profile, int]:
        """How many puzzles have each profile."""
        totals = np.zeros(len(self.codes), np.int64)
        for first in range(0, len(self.order), CHUNK):
            totals += np.bincount(self.profile_of[first : first + CHUNK], minlength=len(totals))
        return dict(zip(map(Profile.from_code, self.codes.tolist()), totals.tolist(), strict=True))


def check_size(size: Size, game: Game[Any] | None = None) -> None:
    """Refuse a size, or a game, that has no census."""
    if game and not game.has_census:
        raise Refusal(f"{game} has no census, and only a census numbers a grid as small as {size}")
    check_census_size(size)


@cache
def pinned_digests() -> dict[str, str]:
    """The digest of each census's order, by series."""
    return dict(json.loads(Path(__file__).with_name("orders.json").read_text()))


@cache
def pinned_profile_digests() -> dict[str, str]:
    return dict(json.loads(Path(__file__).with_name("profiles.json").read_text()))


def take_census(
    game: Game[Any], size: Size, jobs: int = 1, progress: Progress = lambda done: None
) -> Census:
    check_size(size, game)
    census = ordered(game.survey(size, jobs, lambda done: progress(done * SURVEY_SHARE)))
    slug = f"{game.slug}/{size}"
    if census.digest != pinned_digests().get(slug):
        raise WrongOrder(f"the census of {slug} does not match its pinned SHA-256: {census.digest}")
    if (digest := census.profile_digest) != pinned_profile_digests().get(slug):
        raise WrongProfiles(f"the profiles of {slug} do not match their pinned SHA-256: {digest}")
    progress(1)
    return census


def ordered(survey: Survey) -> Census:
    table = np.full(2 << ID_BITS, NO_CODE, np.int64)
    slots = _intern(survey.codes, table)
    codes = np.sort(table[table != NO_CODE])
    id_of_slot = np.searchsorted(codes, table).astype(np.uint64)
    # Sorting key and id as one integer is several times quicker than an argsort.
    packed = np.empty(len(slots), np.uint64)
    for first in range(0, len(slots), CHUNK):
        part = slice(first, first + CHUNK)
        keys = shuffled(survey.keys[part]).astype(np.uint64)
        packed[part] = keys << np.uint64(ID_BITS) | id_of_slot[slots[part]]
    del survey, slots
    packed.sort()
    profile_of = packed.astype(np.uint16)
    packed >>= np.uint64(ID_BITS)
    return Census(packed.astype(np.uint32), codes, profile_of)


@kernel
def _intern(codes: NDArray[np.int64], table: NDArray[np.int64]) -> NDArray[np.uint32]:
    """Each code's slot in a hash table, which never gets more than half full."""
    slots = np.empty(len(codes), np.uint32)
    last, used = len(table) - 1, 0
    for index, code in enumerate(codes):
        slot = ((code ^ code >> 29) * 0x1E3779B97F4A7C15 >> 40) & last
        while table[slot] != code and table[slot] != NO_CODE:
            slot = (slot + 1) & last
        if table[slot] == NO_CODE:
            table[slot] = code
            used += 1
            if 2 * used > len(table):
                raise OverflowError("a census has more profiles than its ids can tell apart")
        slots[index] = slot
    return slots


def report(game: Game[Any], profiles: Mapping[Profile, int]) -> dict[str, Any]:
    """A census in figures."""
    by_grade = Counter({grade.slug: 0 for grade in Grade})
    by_technique = Counter({technique.slug: 0 for technique in game.techniques})
    for profile, count in profiles.items():
        by_grade[profile.grade.slug] += count
        for technique in tags_in(profile.techniques, game.techniques):
            by_technique[technique.slug] += count
    return {
        "puzzles": by_grade.total(),
        **game.tally(profiles),
        "by_grade": dict(by_grade),
        "by_technique": dict(by_technique),
    }
