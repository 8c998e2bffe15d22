"""Every puzzle of a small grid, in the order that gives each its number."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver.game import Game
from solver.grid import Size
from solver.groups import Grouper, Groups
from solver.limits import Refusal
from solver.permutation import Keys, shuffled
from solver.profile import BY_GRADE, GRADE_SHIFT, Grade, Profile, tags_in
from solver.survey import Progress, Survey, check_census_size

ID_BITS = 16
CHUNK = 1 << 16
SURVEY_SHARE = 0.9


class WrongOrder(Exception):
    """A census came out in another order than its addresses promise."""


class WrongProfiles(Exception):
    """A census came out graded or tagged otherwise than its pinned digests say."""


@dataclass(frozen=True)
class Census:
    order: Keys
    """The shuffled keys, ascending. Puzzle n has the key that shuffles to order[n - 1]."""
    codes: NDArray[np.int64]
    """The distinct profiles, ascending."""
    profile_of: NDArray[np.uint16]
    """For each puzzle, the place of its profile in `codes`."""
    groups: Groups = field(default_factory=lambda: Grouper().groups()[0])
    """The profiles, parted by difficulty and patterns."""
    group_of: NDArray[np.uint16] | NDArray[np.uint32] = field(
        default_factory=lambda: np.empty(0, np.uint16)
    )
    """For each puzzle, the place of its group."""

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.order.astype("<u4", copy=False).data).hexdigest()

    @property
    def profile_digest(self) -> str:
        digest = hashlib.sha256(self.codes.astype("<i8", copy=False).data)
        digest.update(self.profile_of.astype("<u2", copy=False).data)
        return digest.hexdigest()

    @property
    def group_digest(self) -> str:
        digest = hashlib.sha256()
        for array in (*self.groups, self.group_of):
            digest.update(array.astype(array.dtype.newbyteorder("<"), copy=False).data)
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


@cache
def pinned_group_digests() -> dict[str, str]:
    """They cover difficulties and patterns, so a game that measures neither needs none."""
    return dict(json.loads(Path(__file__).with_name("groups.json").read_text()))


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
    if (pinned := pinned_group_digests().get(slug)) and (digest := census.group_digest) != pinned:
        raise WrongProfiles(
            f"the difficulties and patterns of {slug} do not match their pinned SHA-256: {digest}"
        )
    progress(1)
    return census


def ordered(survey: Survey) -> Census:
    grouper, count = Grouper(), len(survey.keys)
    parts = [slice(first, first + CHUNK) for first in range(0, count, CHUNK)]
    # Sorting key and label as one integer is several times quicker than an argsort.
    packed = np.empty(count, np.uint64)
    for part in parts:
        keys = shuffled(survey.keys[part]).astype(np.uint64)
        packed[part] = keys << np.uint64(32) | grouper.label(_rows(survey, part))
    del survey
    packed.sort()

    groups, group_of_label = grouper.groups()
    codes, profile_of_group = np.unique(groups.codes, return_inverse=True)
    if len(codes) > 1 << ID_BITS:
        raise OverflowError("a census has more profiles than its ids can tell apart")
    order, profile_of = np.empty(count, np.uint32), np.empty(count, np.uint16)
    group_of: Any = np.empty(count, np.uint16 if len(groups.codes) <= 1 << ID_BITS else np.uint32)
    for part in parts:
        order[part] = packed[part] >> np.uint64(32)
        group_of[part] = places = group_of_label.take(packed[part].astype(np.uint32))
        profile_of[part] = profile_of_group.take(places)
    return Census(order, codes, profile_of, groups, group_of)


def _rows(survey: Survey, part: slice) -> NDArray[np.int64]:
    """The code, difficulty and patterns of some puzzles."""
    codes = survey.codes[part]
    rows = np.zeros((len(codes), len(Groups._fields)), np.int64)
    rows[:, 0] = codes
    if survey.difficulties is None:
        rows[:, 1] = np.take(BY_GRADE, codes >> GRADE_SHIFT)
    else:
        rows[:, 1] = survey.difficulties[part]
    if survey.patterns is not None:
        rows[:, 2] = survey.patterns[part]
    return rows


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
