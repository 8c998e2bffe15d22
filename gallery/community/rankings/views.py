from datetime import date

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.community.daily.models import Daily, today
from gallery.community.daily.views import daily_or_404
from gallery.community.rankings import leaderboards
from gallery.community.rankings.tables import Tables, fastest_at
from gallery.players.identity import player_of
from gallery.progress.models import Span
from gallery.site.errors import valid
from gallery.site.request import Request


class SpanForm(forms.Form):
    span = forms.TypedChoiceField(
        choices=Span,
        coerce=Span,
        required=False,
        empty_value=Span.WEEK,
        error_messages={"invalid_choice": f"“%(value)s” is not one of {', '.join(Span.values)}."},
    )


@require_safe
def rankings(request: Request) -> HttpResponse:
    span, player = valid(SpanForm(request.GET)).cleaned_data["span"], player_of(request)
    tables = Tables(span, player)
    todays = Daily.objects.shown().filter(day=today())
    chapters = {
        "The catalogue": [
            tables.most("ranked", "Most solved", "Solves"),
            tables.most("firsts", "Most first solves", "Firsts"),
        ],
        "Fastest at today’s daily": [fastest_at(daily, player) for daily in todays],
        "Fastest in free play": [
            tables.fastest(leaderboard) for leaderboard in leaderboards.FREE_PLAY
        ],
    }
    context = {"span": span, "spans": Span.choices, "player": player, "chapters": chapters}
    return render(request, "community/rankings/rankings.html", context)


@require_safe
def daily_rankings(request: Request, kind: str, day: date) -> HttpResponse:
    daily, player = daily_or_404(kind, day), player_of(request)
    others = Daily.objects.shown().filter(kind=kind)
    context = {
        "daily": daily,
        "player": player,
        "table": fastest_at(daily, player),
        "earlier": others.filter(day__lt=day).first(),
        "later": others.filter(day__gt=day).last(),
    }
    return render(request, "community/rankings/daily.html", context)
