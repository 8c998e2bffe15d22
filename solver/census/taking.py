"""Every puzzle of a small grid, in the order that gives each its number."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from solver.census.groups import Grouper, Groups
from solver.census.key_order import Labelled, Unfolder, sorted_with_labels
from solver.census.shards import surveyed
from solver.census.survey import Progress, Survey, check_census_size
from solver.core.grid import Size
from solver.core.limits import Refusal
from solver.core.profile import BY_GRADE, GRADE_SHIFT, Grade, Profile, tags_in
from solver.game import Game
from solver.generation.recipe import Shape
from solver.runtime.runners import Runner, on_cores, on_threads

ID_BITS = 16
CHUNK = 1 << 16
SURVEY_SHARE = 0.8


class WrongOrder(Exception):
    """A census came out in another order than its addresses promise."""


class WrongProfiles(Exception):
    """A census came out graded or tagged otherwise than its pinned digests say."""


@dataclass(frozen=True)
class Census:
    order: NDArray[np.uint32]
    """The shuffled keys, ascending. Puzzle n has the key that shuffles to order[n - 1].

    Of wide keys, these are the low bits."""
    codes: NDArray[np.int64]
    """The distinct profiles, ascending."""
    profile_of: NDArray[np.uint16]
    """For each puzzle, the place of its profile in `codes`."""
    groups: Groups
    """The profiles, parted by difficulty and patterns."""
    group_of: NDArray[np.uint16] | NDArray[np.uint32]
    """For each puzzle, the place of its group."""
    buckets: NDArray[np.int64] | None
    """The high bits of wide keys, as in `KeyOrder`."""

    @property
    def digest(self) -> str:
        digest = hashlib.sha256(self.order.astype("<u4", copy=False).data)
        if self.buckets is not None:
            digest.update(self.buckets.astype("<i8", copy=False).data)
        return digest.hexdigest()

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
    (game.surveyor.check if game else check_census_size)(size)


def is_large(game: Game[Any], size: Size) -> bool:
    """Whether a game has a census of a grid past the usual limit, which takes minutes."""
    return game.has_census and size in game.surveyor.large


def is_census(game: Game[Any], shape: Shape) -> bool:
    """Whether only a census may number a series. `minesweeper/6x6` is one, and `6x6-8` is not."""
    return shape.size.is_reserved or (shape.mines is None and is_large(game, shape.size))


def effort_in(game: Game[Any], shape: Shape) -> str:
    """What a profile's effort measures in a series."""
    own = game.census and game.census.effort
    return own if own and is_census(game, shape) else game.effort(shape.size)


@cache
def pinned_digests(of: Literal["orders", "profiles", "groups"]) -> dict[str, str]:
    """The digests that censuses must match, by series.

    Those of groups cover difficulties and patterns, so a game that measures neither needs none.
    """
    return dict(json.loads(Path(__file__).with_name(f"{of}.json").read_text()))


def take_census(
    game: Game[Any],
    size: Size,
    jobs: int = 1,
    progress: Progress = lambda done: None,
    *,
    runner: Runner | None = None,
    folder: Path | None = None,
    checked: bool = True,
) -> Census:
    """A census that matches its pinned digests, unless it is taken unchecked to find them.

    Its shards run on so many cores, or on a runner. Each is kept in the folder, if one is given,
    and those that are already there are not run again.
    """
    check_size(size, game)
    surveyor = game.surveyor
    with (on_cores if is_large(game, size) else on_threads)(jobs) as local:
        surveying = _share_of(progress, 0, SURVEY_SHARE)
        grouper, shards = _labelled(surveyed(surveyor, size, runner or local, surveying, folder))
    ordering = _share_of(progress, SURVEY_SHARE, 1)
    census = _ordered(grouper, shards, partial(surveyor.unfolded, size), ordering)
    if checked:
        _check_digests(census, f"{game.slug}/{size}")
    progress(1)
    return census


def _share_of(progress: Progress, begin: float, end: float) -> Progress:
    return lambda done: progress(begin + done * (end - begin))


def _check_digests(census: Census, slug: str) -> None:
    if census.digest != pinned_digests("orders").get(slug):
        raise WrongOrder(f"the census of {slug} does not match its pinned SHA-256: {census.digest}")
    if (digest := census.profile_digest) != pinned_digests("profiles").get(slug):
        raise WrongProfiles(f"the profiles of {slug} do not match their pinned SHA-256: {digest}")
    if (pinned := pinned_digests("groups").get(slug)) and (digest := census.group_digest) != pinned:
        raise WrongProfiles(
            f"the difficulties and patterns of {slug} do not match their pinned SHA-256: {digest}"
        )


def _labelled(surveys: Iterable[Survey]) -> tuple[Grouper, list[Labelled]]:
    grouper, labelled = Grouper(), []
    for survey in surveys:
        parts = (slice(first, first + CHUNK) for first in range(0, len(survey.keys) or 1, CHUNK))
        labelled += [(survey.keys[part], grouper.label(_rows(survey, part))) for part in parts]
    return grouper, labelled


def _ordered(
    grouper: Grouper, shards: list[Labelled], unfolded: Unfolder, progress: Progress
) -> Census:
    groups, group_of_label = grouper.groups()
    codes, profile_of_group = np.unique(groups.codes, return_inverse=True)
    if len(codes) > 1 << ID_BITS:
        raise OverflowError("a census has more profiles than its ids can tell apart")
    (order, buckets), labels = sorted_with_labels(shards, unfolded, progress)
    shards.clear()  # The 6x6 needs the room.
    profile_of = np.empty(len(order), np.uint16)
    for part in (slice(first, first + CHUNK) for first in range(0, len(order), CHUNK)):
        labels[part] = places = group_of_label.take(labels[part])
        profile_of[part] = profile_of_group.take(places)
    group_of = labels.astype(np.uint16) if len(groups.codes) <= 1 << ID_BITS else labels
    return Census(order, codes, profile_of, groups, group_of, buckets)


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
        **game.surveyor.tally(profiles),
        "by_grade": dict(by_grade),
        "by_technique": dict(by_technique),
    }
