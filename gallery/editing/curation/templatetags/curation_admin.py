"""What the admin's own templates need."""

from typing import Any

from django import template
from django.template import RequestContext

from gallery.catalogue.walls.facets import Choice
from gallery.editing.curation.admin import pages
from gallery.editing.curation.models import Draft, Report
from puzzles.models import Series

register = template.Library()

register.filter(pages.puzzle_url)
register.simple_tag(pages.preview)
register.simple_tag(pages.techniques_of)


@register.inclusion_tag("admin/curation/parts/desk.html", takes_context=True)
def desk(context: RequestContext) -> dict[str, Any]:
    return {
        "perms": context["perms"],
        "catalogue": Series.objects.in_order(),
        "drafts": Draft.objects.count(),
        "reports": Report.objects.filter(status=Report.Status.OPEN).count(),
    }


@register.simple_tag(takes_context=True)
def toggled(context: RequestContext, choice: Choice, several: bool) -> str:
    """The query with a filter's choice switched on or off, and back on the first page."""
    query = context["request"].GET.copy()
    others = [value for value in query.getlist(choice.name) if several and value != choice.value]
    query.setlist(choice.name, others if choice.chosen else [*others, choice.value])
    query.pop("page", None)
    return f"?{query.urlencode()}"
