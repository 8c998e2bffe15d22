"""What a wall needs, beyond its cards, to be played in place and to show other people's wins."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q
from django.http import HttpRequest

from gallery.catalogue.walls.browse import Card
from gallery.play.models import Attempt
from gallery.players.models import Player, public_name
from gallery.progress.models import Solve
from gallery.progress.standing import Standing

TOGETHER, MINE = "together", "mine"
VIEW_COOKIE = "view"
"""The page sets it when a player chooses a view."""


def view_of(request: HttpRequest) -> str:
    return MINE if request.COOKIES.get(VIEW_COOKIE) == MINE else TOGETHER


def is_finished(standing: Standing) -> bool:
    """Whether the crowd has solved every puzzle of a series."""
    shelf = standing.shelf
    may_be = len(standing.anyone) >= max(1, shelf.index.total - len(shelf.hidden))
    return may_be and not shelf.select(among=standing.nobody)


def brought_to_life(cards: Sequence[Card], player: Player | None) -> list[Card]:
    """The same cards, with who was first at each, and with the games that were left on them."""
    firsts, begun = _firsts(cards, player), _begun(cards, player)
    return [
        replace(
            card,
            first=firsts.get((card.entry.series.pk, card.entry.number), ""),
            attempt=begun.get(card.entry.address),
        )
        for card in cards
    ]


def _firsts(cards: Sequence[Card], player: Player | None) -> dict[tuple[int, int], str]:
    numbers = defaultdict(list)
    for card in cards:
        if card.solved_by_anyone:
            numbers[card.entry.series.pk].append(card.entry.number)
    if not numbers:
        return {}
    places = Q(*(Q(series=pk, number__in=some) for pk, some in numbers.items()), _connector=Q.OR)
    rows = Solve.objects.filter(places, first=True)
    return {
        (series, number): "You" if player and solver == player.pk else name or "Someone"
        for series, number, solver, name in rows.values_list(
            "series", "number", "player", public_name()
        )
    }


def _begun(cards: Sequence[Card], player: Player | None) -> dict[str, Attempt]:
    subjects = [card.entry.address for card in cards if card.is_board]
    if not (player and subjects):
        return {}
    return {one.subject: one for one in player.attempts.filter(subject__in=subjects, current=True)}
