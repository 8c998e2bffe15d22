"""Collections as a visitor sees them: without hidden puzzles, and with their own progress."""

import random
from collections import defaultdict
from dataclasses import dataclass

from django.db.models import OuterRef, Subquery

from gallery.editing.curation.models import Collection, Member, MemberQuerySet
from gallery.learn.ratings.level import Level
from gallery.players.models import Player
from puzzles.catalogue import Shelf
from puzzles.models import Series


@dataclass(frozen=True)
class CollectionProgress:
    """A collection, and how far one visitor has come through it."""

    collection: Collection
    total: int
    solved: int

    @property
    def finished(self) -> bool:
        return 0 < self.total == self.solved


def public_collections(player: Player | None, kind: str = "") -> list[CollectionProgress]:
    """Every public collection that has a puzzle to show, perhaps of one game, in three queries."""
    members = Member.objects.visible()
    public = Collection.objects.public().filter(pk__in=_shown(kind).values("collection"))
    totals, solved = dict(members.counts()), dict(members.solved_by(player).counts())
    return [
        CollectionProgress(collection, totals[collection.pk], solved.get(collection.pk, 0))
        for collection in public
        if collection.pk in totals
    ]


def _shown(kind: str) -> MemberQuerySet:
    members = Member.objects.visible()
    return members.filter(series__kind=kind) if kind else members


def covers(collections: list[Collection], kind: str = "") -> dict[int, tuple[Series, int]]:
    """The address of the first visible puzzle of each, by the collection's id."""
    first = _shown(kind).filter(collection=OuterRef("pk")).values("pk")[:1]
    wanted = Collection.objects.filter(pk__in=[collection.pk for collection in collections])
    firsts = Member.objects.filter(pk__in=wanted.values(first=Subquery(first)))
    return {one.collection_id: (one.series, one.number) for one in firsts.select_related("series")}


def nearest_to_level(player: Player | None, members: MemberQuerySet, count: int) -> list[Member]:
    """Some of those that are nearest to the player's level, each in its own series."""
    by_series, distances = defaultdict(list), {}
    for member in members.prefetch_related("series"):
        by_series[member.series].append(member)
    for series, its_members in by_series.items():
        shelf, level = Shelf(series), Level(player, series.kind, series.slug)
        index = shelf.index
        for member in its_members:
            difficulty = int(index.groups.difficulties[index.group_of[member.number - 1]])
            techniques = shelf.profile(member.number).techniques
            distances[member] = level.distance_to(techniques, difficulty), random.random()
    return sorted(distances, key=distances.__getitem__)[:count]
