"""How collections, likes and the editor join the site's shared pages."""

from collections import defaultdict
from typing import Any

from django import template
from django.template import RequestContext

from gallery.editing.curation import collection_progress
from gallery.editing.curation.editor import DRAWN_SERIES
from gallery.editing.curation.reactions import like_context
from gallery.players.identity import player_of
from puzzles.catalogue import Entry
from puzzles.models import Series

register = template.Library()


@register.inclusion_tag("editing/curation/_collections.html", takes_context=True)
def collections(context: RequestContext, kind: str = "") -> dict[str, Any]:
    """All of them, or those that stand alone and have a puzzle of one game."""
    groups = defaultdict(list)
    for progress in collection_progress.public_collections(player_of(context["request"]), kind):
        groups[progress.collection.group].append(progress)
    alone = groups.pop("", [])
    covers = collection_progress.covers([progress.collection for progress in alone], kind)
    return {
        "kind": kind,
        "tiles": [(progress, covers.get(progress.collection.pk)) for progress in alone],
        "groups": [] if kind else list(groups.items()),
    }


@register.inclusion_tag("editing/curation/_reactions.html", takes_context=True)
def reactions(context: RequestContext, entry: Entry) -> dict[str, Any]:
    return like_context(context["request"], entry)


@register.filter
def can_be_drawn(series: Series) -> bool:
    return series.slug == DRAWN_SERIES
