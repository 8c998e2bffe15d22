from dataclasses import replace

import numpy as np
import pytest

from solver.census import key_order, taking
from solver.census.permutation import shuffled, unshuffled
from solver.census.survey import Survey
from solver.census.taking import WrongOrder, pinned_digests, take_census
from solver.core.grid import Size
from solver.games import GAMES
from tests.games import WITH_CENSUS

SIZES = [Size(width, height) for width in range(1, 9) for height in range(1, 9)]


def ordered(survey):
    """The census of a survey that holds every copy."""
    return taking._ordered(
        *taking._labelled([survey]), lambda keys: [(keys, np.arange(len(keys)))], float
    )


def test_every_census_and_no_other_has_a_pinned_order():
    wanted = {f"{slug}/{size}" for slug in WITH_CENSUS for size in SIZES if size.has_census}
    wanted |= {"minesweeper/6x5", "minesweeper/6x6"}
    assert set(pinned_digests("orders")) == set(taking.pinned_digests("groups")) == wanted


@pytest.mark.parametrize("game", WITH_CENSUS.values(), ids=str)
def test_the_order_is_the_same_on_any_cores_and_progress_runs_to_the_end(game):
    told = []
    alone, shared = take_census(game, Size(5, 4)), take_census(game, Size(5, 4), 3, told.append)
    assert np.array_equal(alone.profile_of, shared.profile_of)
    assert told == sorted(told)
    assert told[-1] == 1


def test_an_order_that_is_not_the_pinned_one_is_never_given_out(monkeypatch):
    monkeypatch.setattr(key_order, "shuffled", lambda keys: shuffled(keys + np.uint32(1)))
    with pytest.raises(WrongOrder, match="nonogram/3x3"):
        take_census(GAMES["nonogram"], Size(3, 3))


def test_ordering_keeps_each_key_with_its_profile():
    keys = np.arange(2 * taking.CHUNK + 5, dtype=np.uint32)
    result = ordered(Survey(keys, (keys % 1000).astype(np.int64) << 40))
    assert np.array_equal(result.order, np.sort(shuffled(keys)))
    assert np.array_equal(result.codes[result.profile_of] >> 40, unshuffled(result.order) % 1000)


def test_too_many_profiles_are_an_error_and_not_a_mix_up():
    keys = np.arange((1 << taking.ID_BITS) + 1, dtype=np.uint32)
    with pytest.raises(OverflowError):
        ordered(Survey(keys, keys.astype(np.int64)))


def test_ordering_keeps_each_key_with_its_difficulty_and_patterns_in_any_number_of_groups():
    keys = np.arange(3 * taking.CHUNK, dtype=np.uint32)
    difficulties, patterns = (keys % 100).astype(np.uint8), keys.astype(np.uint64) // 101 << 30
    result = ordered(Survey(keys, (keys % 3).astype(np.int64), difficulties, patterns))
    own = unshuffled(result.order)
    assert len(result.groups.codes) > 1 << 16
    for column, given in zip(result.groups, (keys % 3, difficulties, patterns), strict=True):
        assert np.array_equal(column[result.group_of], given[own])


def test_difficulties_that_are_not_the_pinned_ones_are_never_given_out():
    game = GAMES["nonogram"]

    def survey_shard(*arguments):
        found = game.surveyor.survey_shard(*arguments)
        found.difficulties[:1] += 1
        return found

    with pytest.raises(taking.WrongProfiles, match="difficulties and patterns of nonogram/3x3"):
        take_census(
            replace(game, census=replace(game.census, survey_shard=survey_shard)), Size(3, 3)
        )
