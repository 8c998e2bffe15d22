"""Changing which puzzles a collection holds. Nothing else writes a member."""

from collections.abc import Iterable

from django.db import transaction

from gallery.editing.curation.models import Collection, Member
from puzzles.models import Series
from solver.core.limits import Refusal

MOST_MEMBERS = 2000

Address = tuple[Series, int]


def addresses_in(collection: Collection) -> list[Address]:
    """The addresses of a collection's puzzles, in order, hidden ones included."""
    members = collection.members.prefetch_related("series")
    return [(member.series, member.number) for member in members]


@transaction.atomic
def arrange(collection: Collection, addresses: Iterable[Address]) -> None:
    """Make these the members, in this order. A puzzle given twice keeps its first place."""
    distinct = dict.fromkeys(addresses)
    check_length(len(distinct))
    _lock(collection)
    collection.members.all().delete()
    Member.objects.bulk_create(
        Member(collection=collection, series=series, number=number, position=position)
        for position, (series, number) in enumerate(distinct, 1)
    )


@transaction.atomic
def extend(collection: Collection, addresses: Iterable[Address]) -> list[Address]:
    """Put at the end those that it does not have yet, and return them."""
    _lock(collection)
    held = dict.fromkeys(addresses_in(collection))
    new = [address for address in dict.fromkeys(addresses) if address not in held]
    arrange(collection, [*held, *new])
    return new


def check_length(length: int) -> None:
    if length > MOST_MEMBERS:
        raise Refusal(f"a collection holds at most {MOST_MEMBERS:,} puzzles, not {length:,}")


def _lock(collection: Collection) -> None:
    Collection.objects.select_for_update().filter(pk=collection.pk).exists()
