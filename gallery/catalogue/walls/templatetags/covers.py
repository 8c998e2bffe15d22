"""The pictures that stand for a whole series or collection."""

from functools import lru_cache
from uuid import UUID

from django import template
from django.utils.safestring import SafeString

from gallery.play.templatetags.boards import thumbnail
from puzzles import thumbnails
from puzzles.catalogue import Shelf
from puzzles.index.files import IndexMissing
from puzzles.models import Series
from solver.core.sketch import Sketch, runs_of

register = template.Library()

DUCK = (
    "............",
    "......###...",
    ".....###.#..",
    ".....#######",
    ".#....###...",
    ".##..#####..",
    ".##########.",
    ".###...####.",
    "..########..",
    "...######...",
    "............",
)


@register.simple_tag
def cover(series: Series, number: int) -> SafeString:
    """The thumbnail that stands for a series or a collection, unless its index is being rebuilt."""
    try:
        return _cover(series, series.identity, number)
    except IndexMissing:
        return SafeString()


@register.simple_tag
def picture_cover() -> SafeString:
    """What stands for a series of pictures. It is none of them, and so spoils none."""
    return thumbnails.thumbnail(Sketch(len(DUCK[0]), len(DUCK), {"filled": runs_of("#", DUCK)}, {}))


@lru_cache(maxsize=256)
def _cover(series: Series, identity: UUID, number: int) -> SafeString:
    """A puzzle's thumbnail, cached. An address never changes its puzzle, so each is drawn once."""
    [entry] = Shelf(series).entries([number])
    return thumbnail(entry.game, entry.puzzle)
