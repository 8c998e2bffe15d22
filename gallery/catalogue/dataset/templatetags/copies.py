from typing import Any

from django import template

from puzzles.catalogue import Entry
from puzzles.formats import writers_of

register = template.Library()


@register.inclusion_tag("catalogue/dataset/_copies.html")
def copies(entry: Entry) -> dict[str, Any]:
    """Links to a puzzle's printout and its files."""
    writers = writers_of(entry.game.slug)
    return {
        "entry": entry,
        "harmless": [writer for writer in writers if not writer.spoils],
        "spoiling": [writer for writer in writers if writer.spoils],
    }
