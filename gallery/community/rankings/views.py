from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from typing import NamedTuple

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.community.daily.models import Daily, today
from gallery.community.daily.views import daily_or_404
from gallery.community.rankings import leaderboards
from gallery.community.rankings.tables import Table, Tables, fastest_at
from gallery.players.identity import player_of
from gallery.progress.models import Span
from gallery.site.errors import valid
from gallery.site.request import Request


class TableForm(forms.Form):
    table = forms.CharField(required=False)
    span = forms.TypedChoiceField(
        choices=Span,
        coerce=Span,
        required=False,
        empty_value=Span.WEEK,
        error_messages={"invalid_choice": f"“%(value)s” is not one of {', '.join(Span.values)}."},
    )


class Choice(NamedTuple):
    """One of the tables, which is read only when it is chosen."""

    slug: str
    tab: str
    label: str
    read: Callable[[], Table]
    has_spans: bool = True


def _choices(tables: Tables) -> Iterator[Choice]:
    yield Choice("solved", "Solved", "", partial(tables.most, "ranked", "Most solved", "Solves"))
    firsts = partial(tables.most, "firsts", "Most first solves", "Firsts")
    yield Choice("firsts", "Solved first", "", firsts)
    for daily in Daily.objects.shown().filter(day=today()).order_by("kind"):
        read = partial(fastest_at, daily, tables.visitor)
        yield Choice(f"daily-{daily.kind}", "Daily", daily.game.name, read, has_spans=False)
    for path, name in leaderboards.FREE_PLAY.items():
        yield Choice(name.lower(), "Free play", name, partial(tables.fastest, path))


@require_safe
def rankings(request: Request) -> HttpResponse:
    asked, player = valid(TableForm(request.GET)).cleaned_data, player_of(request)
    choices = list(_choices(Tables(asked["span"], player)))
    # A link to a daily's table may outlive its day.
    chosen = next((choice for choice in choices if choice.slug == asked["table"]), choices[0])
    context = {
        "span": asked["span"],
        "spans": Span.choices,
        "player": player,
        "choices": choices,
        "chosen": chosen,
        "siblings": [choice for choice in choices if choice.label and choice.tab == chosen.tab],
        "table": chosen.read(),
    }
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
