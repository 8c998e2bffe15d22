"""Likes and reports."""

from django.db.models import Exists

from gallery.curation.models import SAME_PUZZLE
from gallery.players.models import Player


def merge_reactions(guest: Player, player: Player, **kwargs: object) -> None:
    guest.likes.exclude(Exists(player.likes.filter(**SAME_PUZZLE))).update(player=player)
    guest.reports.update(player=player)
