"""What the admin's own templates need."""

from typing import Any

from django import template
from django.contrib import admin
from django.template import RequestContext

from gallery.catalogue.walls.facets import Choice
from gallery.editing.curation.admin import pages
from gallery.editing.curation.models import Draft
from gallery.players.models import BaseReport
from gallery.site.solver_pool import in_pool
from puzzles.models import Series

register = template.Library()

register.filter(pages.puzzle_url)
register.simple_tag(pages.preview)
register.simple_tag(pages.techniques_of)


@register.simple_tag
def dossier_of(row: Any) -> dict[str, Any]:
    """A tag runs after the admin's transaction, which must not wait for the pool."""
    return in_pool(pages.dossier, row.game, row.puzzle, row.profile)


@register.inclusion_tag("admin/curation/parts/desk.html", takes_context=True)
def desk(context: RequestContext) -> dict[str, Any]:
    kinds: list[Any] = BaseReport.__subclasses__()
    queues = [Draft.objects.all(), *(kind.objects.filter(status="open") for kind in kinds)]
    waiting = [
        (rows.model._meta, rows.count())
        for rows in queues
        if admin.site.get_model_admin(rows.model).has_view_permission(context["request"])
    ]
    return {"perms": context["perms"], "catalogue": Series.objects.in_order(), "waiting": waiting}


@register.simple_tag(takes_context=True)
def toggled(context: RequestContext, choice: Choice, several: bool) -> str:
    """The query with a filter's choice switched on or off, and back on the first page."""
    query = context["request"].GET.copy()
    others = [value for value in query.getlist(choice.name) if several and value != choice.value]
    query.setlist(choice.name, others if choice.chosen else [*others, choice.value])
    query.pop("page", None)
    return f"?{query.urlencode()}"
