"""How dailies join other pages."""

from django import template

from gallery.community.daily.models import DailyReport
from gallery.players.models import NameReport
from puzzles.thumbnails import thumbnail

register = template.Library()
register.filter("drawn", thumbnail)


@register.simple_tag
def open_reports() -> dict[str, int]:
    """For the admin's front page."""
    queues = {"dailies": DailyReport.objects, "names": NameReport.objects}
    return {name: reports.filter(status="open").count() for name, reports in queues.items()}
