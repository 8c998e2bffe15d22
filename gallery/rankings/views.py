from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.errors import valid
from gallery.http import Request
from gallery.players.identity import player_of
from gallery.progress.models import Span
from gallery.rankings import courses
from gallery.rankings.forms import SpanForm
from gallery.rankings.tables import Tables


@require_safe
def rankings(request: Request) -> HttpResponse:
    span, player = valid(SpanForm(request.GET)).cleaned_data["span"], player_of(request)
    tables = Tables(span, player)
    chapters = {
        "The catalogue": [
            tables.most("ranked", "Most solved", "Solves"),
            tables.most("firsts", "Most first solves", "Firsts"),
        ],
        "Fastest at the daily": [tables.fastest(course) for course in courses.DAILIES],
        "Fastest in free play": [tables.fastest(course) for course in courses.FREE_PLAY],
    }
    context = {"span": span, "spans": Span.choices, "player": player, "chapters": chapters}
    return render(request, "rankings/rankings.html", context)
