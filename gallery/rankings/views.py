from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.players.identity import player_of
from gallery.progress.models import Span
from gallery.rankings import leaderboards
from gallery.rankings.forms import SpanForm
from gallery.rankings.tables import Tables
from gallery.web.errors import valid
from gallery.web.request import Request


@require_safe
def rankings(request: Request) -> HttpResponse:
    span, player = valid(SpanForm(request.GET)).cleaned_data["span"], player_of(request)
    tables = Tables(span, player)
    chapters = {
        "The catalogue": [
            tables.most("ranked", "Most solved", "Solves"),
            tables.most("firsts", "Most first solves", "Firsts"),
        ],
        "Fastest at the daily": [tables.fastest(course) for course in leaderboards.DAILIES],
        "Fastest in free play": [tables.fastest(course) for course in leaderboards.FREE_PLAY],
    }
    context = {"span": span, "spans": Span.choices, "player": player, "chapters": chapters}
    return render(request, "rankings/rankings.html", context)
