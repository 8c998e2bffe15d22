"""The cards of a wall. They are built here, since a template's loop over them is slow."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from uuid import UUID

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from gallery.catalogue.walls.browse import Card
from gallery.play.templatetags.boards import thumbnail
from gallery.site.templatetags.words import icon
from puzzles import thumbnails
from puzzles.catalogue import Shelf
from puzzles.index.files import IndexMissing
from puzzles.models import Series
from solver.core.sketch import Sketch, runs_of

register = template.Library()

TICKS = {
    "solved": ("check", "You have solved this", "solved"),
    "fallen": ("person", "Someone has solved this", "solved by someone else"),
}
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
def tick(state: str) -> SafeString:
    name, title, label = TICKS[state]
    return SafeString(
        f'<span class="tick" title="{title}">{icon(name)}<span class="unseen">{label}</span></span>'
    )


@register.simple_tag
def wall_cards(cards: Iterable[Card], query: str, within: str) -> SafeString:
    """The HTML of some cards.

    `query` carries the filters on; `within` is the URL of a collection to play them in.
    """
    ticks = {"": ""} | {state: tick(state) for state in TICKS}
    root, query = (within, "") if within else (reverse("home"), query)
    return SafeString(
        "\n".join(_card(card, f"{root}{card.entry.address}/{query}", ticks) for card in cards)
    )


def _card(card: Card, url: str, ticks: dict[str, str]) -> str:
    entry, grade = card.entry, card.entry.profile.grade.slug
    state = "solved" if card.solved else "fallen" if card.fallen else ""
    width, height = entry.puzzle.size
    parts = [
        f'<a class="{f"card {state}".strip()}" href="{escape(url)}" '
        f'data-subject="{escape(entry.address)}" data-number="{entry.number}" data-play>',
        thumbnail(entry.game, entry.puzzle, card.solved),
        f'<span class="title">{escape(card.title)}</span>' if card.title else "",
        f'<span class="caption"><span class="unseen">{escape(entry.game.name)} </span>'
        f'<span class="number">{entry.number:,}</span>',
        f'<span class="figure">{width}×{height}</span>' if entry.series.is_pictures else "",
        *(f'<span class="figure">{escape(name)} {value}</span>' for name, value in card.figures),
        f'<span class="measures"><span class="grade {grade}">{grade}</span>',
        '<span class="difficulty" title="Difficulty, from 1 to 100">'
        f'<span class="unseen">difficulty </span>{entry.difficulty}</span></span></span>',
        ticks[state],
        "</a>",
    ]
    return " ".join(parts)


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
