"""The pictures that stand for a whole series or collection."""

from functools import lru_cache
from uuid import UUID

from django import template
from django.utils.safestring import SafeString

from gallery.play.templatetags.boards import thumbnail
from puzzles.catalogue import Shelf
from puzzles.index.files import IndexMissing
from puzzles.models import Series

register = template.Library()


@register.simple_tag
def cover(series: Series, number: int) -> SafeString:
    """The thumbnail that stands for a series or a collection, unless its index is being rebuilt."""
    try:
        return _cover(series, series.identity, number)
    except IndexMissing:
        return SafeString()


@lru_cache(maxsize=256)
def _cover(series: Series, identity: UUID, number: int) -> SafeString:
    """A puzzle's thumbnail, cached. An address never changes its puzzle, so each is drawn once."""
    [entry] = Shelf(series).entries([number])
    return thumbnail(entry.game, entry.puzzle)
