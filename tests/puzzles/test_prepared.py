from datetime import UTC, datetime, timedelta
from uuid import uuid4

import numpy as np
import pytest
from django.db.models import Count

from puzzles.models import Curation, Puzzle, Series
from puzzles.prepared import prepared

pytestmark = pytest.mark.django_db

MOMENT = datetime(2030, 1, 2, 3, 4, 5, 678, UTC)


@pytest.fixture
def shelves():
    """Two series of three rows each, published a day apart."""
    both = [Series.objects.create(kind="nonogram", shape=shape) for shape in ("6x6", "7x7")]
    for series in both:
        for number in (1, 2, 3):
            row = Puzzle.objects.create(
                series=series,
                number=number,
                record={"n": [number]},
                code=0,
                fingerprint=uuid4().hex,
            )
            Puzzle.objects.filter(pk=row.pk).update(published_at=MOMENT + timedelta(number))
    return both


def rows(series_id, numbers):
    return Puzzle.objects.filter(series=series_id, number__in=numbers).order_by("number")


@pytest.mark.parametrize("numbers", [[], [2], [3, 1], [1, 1, 9], list(np.arange(2, 4))])
def test_instances_are_those_of_the_queryset_field_for_field(shelves, numbers):
    def fields(found):
        return [{k: v for k, v in vars(row).items() if k != "_state"} for row in found]

    run = prepared(rows)
    for series in shelves:
        assert fields(run(series.pk, numbers)) == fields(rows(series.pk, numbers))
        assert len(run(series.pk, numbers)) == len({1, 2, 3} & set(numbers))


def test_an_instance_can_be_changed_and_saved(shelves):
    [series] = prepared(lambda shape: Series.objects.filter(shape=shape))("6x6")
    series.name = "Small"
    series.save()
    assert list(Series.objects.order_by("pk").values_list("name", flat=True)) == ["Small", ""]


def test_it_is_built_once_for_each_length_of_list(shelves):
    built = []

    @prepared
    def numbered(series_id, numbers):
        built.append(numbers)
        return rows(series_id, numbers).values_list("number")

    asked = ([1], [2], [1, 3], [3], [2, 3])
    assert [[n for (n,) in numbered(shelves[0].pk, each)] for each in asked] == list(asked)
    assert len(built) == 2


def test_moments_and_uuids_are_adapted_both_ways(shelves):
    @prepared
    def since(identity, moment):
        later = Puzzle.objects.filter(series__identity=identity, published_at__gte=moment)
        return later.order_by("number").values_list("series__identity", "published_at", "record")

    identity, last = shelves[1].identity, MOMENT + timedelta(3)
    assert since(identity, last) == [(identity, last, {"n": [3]})]
    assert since(identity, last + timedelta(microseconds=1)) == []


def test_none_reaches_the_builder(shelves):
    @prepared
    def counted(series_id):
        found = Puzzle.objects.all() if series_id is None else rows(series_id, [1, 2])
        return found.order_by().values_list("code").annotate(Count("pk"))

    assert (counted(None), counted(shelves[0].pk), counted(None)) == ([(0, 6)], [(0, 2)], [(0, 6)])


@pytest.mark.parametrize("title", ["%", "_", "'); DROP TABLE x; --", "%s", "\\"])
def test_text_stays_text(shelves, title):
    for number, text in enumerate([f"{title} one", "another"], 1):
        Curation.objects.create(series=shelves[0], number=number, title=text)
    titled = prepared(lambda start: Curation.objects.filter(title__startswith=start))
    assert [curation.number for curation in titled(title)] == [1]


def test_what_it_cannot_do_is_refused(shelves):
    with pytest.raises(TypeError, match="cannot take a Series"):
        prepared(rows)(shelves[0], [1])
    with pytest.raises(TypeError, match="plain instances"):
        prepared(lambda: Puzzle.objects.select_related("series"))()
