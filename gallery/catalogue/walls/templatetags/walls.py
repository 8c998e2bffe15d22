"""Walls that are played in place, for any page."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.middleware.csrf import get_token

from gallery.catalogue.walls.browse import Card
from gallery.catalogue.walls.living import MINE, brought_to_life, view_of
from gallery.play.attempts import Subject
from gallery.play.models import Attempt
from gallery.players.identity import player_of
from puzzles.catalogue import Entry

register = template.Library()


@register.inclusion_tag("catalogue/walls/_short.html", takes_context=True)
def living_wall(context: template.Context, cards: Sequence[Card], look: str = "") -> dict[str, Any]:
    """A short wall whose small boards are played where they stand. `look` is a class for it.

    Its page must link walls/living.css, in the block `living_styles`.
    """
    request = context["request"]
    view = MINE if all(card.solved_by_anyone for card in cards) else view_of(request)
    return {"request": request, "cards": cards, "look": look, "view": view}


@register.simple_tag(takes_context=True)
def living(context: template.Context, cards: Sequence[Card]) -> list[Card]:
    # A win is posted, and so needs the cookie that goes with a token.
    get_token(context["request"])
    return brought_to_life(cards, player_of(context["request"]))


@register.filter
def one_of_each_game(cards: Sequence[Card]) -> list[Entry]:
    """Among the cards that are played in place."""
    entries = (card.entry for card in cards if card.entry.series.is_census)
    return list({entry.game.slug: entry for entry in entries}.values())


@register.filter
def sample(entry: Entry) -> Attempt:
    """A game with no address, from which to draw what all boards of its kind have in common."""
    return Subject("", entry.game, entry.puzzle).unbegun()
