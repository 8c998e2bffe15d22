from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import Max, Min
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from gallery.catalogue.walkthroughs.frames import replay_of
from gallery.community.daily.models import today
from gallery.community.daily.views import daily_or_404
from gallery.community.race.races import races_on
from gallery.community.race.views import race_or_404
from gallery.community.rankings import leaderboards
from gallery.community.rankings.models import BestTime, Measure
from gallery.community.rankings.tables import SHOWS_REPLAYS, Table, Tables
from gallery.community.rankings.times import why_unranked
from gallery.play.models import Attempt
from gallery.players.identity import ensure_player, player_of, throttle_player
from gallery.progress.models import Span
from gallery.site.errors import Problem, valid
from gallery.site.metering import metered
from gallery.site.request import Request

NO_REPLAY = "There is no public replay here. Its player may have made it private."


def _one_of(choices: type[Span] | type[Measure], default: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        choices=choices,
        coerce=choices,
        required=False,
        empty_value=default,
        error_messages={
            "invalid_choice": f"“%(value)s” is not one of {', '.join(choices.values)}."
        },
    )


class TableForm(forms.Form):
    table = forms.CharField(required=False)
    span = _one_of(Span, Span.WEEK)
    by = _one_of(Measure, Measure.TIME)


class ReplaysForm(forms.Form):
    private = forms.BooleanField(required=False)
    next = forms.CharField(required=False)


class Choice(NamedTuple):
    """One of the tables, which is read only when it is chosen."""

    slug: str
    tab: str
    label: str
    read: Callable[[], Table]
    measures: Sequence[Measure] = ()


def _choices(tables: Tables, by: Measure) -> Iterator[Choice]:
    yield Choice("solved", "Solved", "", partial(tables.most, "ranked", "Most solved", "Solves"))
    firsts = partial(tables.most, "firsts", "Most first solves", "Firsts")
    yield Choice("firsts", "Solved first", "", firsts)
    for kind, race in races_on(today()).items():
        # Its boards have one 3BV, so a table by 3BV/s would repeat the one by time.
        yield Choice(f"race-{kind}", "Race", race.game.name, partial(tables.best, race.leaderboard))
    for path, name in leaderboards.FREE_PLAY.items():
        yield Choice(name.lower(), "Free play", name, partial(tables.best, path, by), list(Measure))


@require_safe
def rankings(request: Request) -> HttpResponse:
    asked, player = valid(TableForm(request.GET)).cleaned_data, player_of(request)
    choices = list(_choices(Tables(asked["span"], player), asked["by"]))
    chosen = next((choice for choice in choices if choice.slug == asked["table"]), choices[0])
    context = {
        "span": asked["span"],
        "spans": Span.choices,
        "by": asked["by"],
        "player": player,
        "choices": choices,
        "chosen": chosen,
        "siblings": [choice for choice in choices if choice.label and choice.tab == chosen.tab],
        "table": chosen.read(),
    }
    return render(request, "community/rankings/rankings.html", context)


@require_safe
def daily_rankings(request: Request, kind: str, day: date) -> HttpResponse:
    """A day's table: the race's, or the daily's for a day on which that was ranked."""
    race, player = race_or_404(kind, day), player_of(request)
    tables, old = Tables(Span.DAY, player, day), f"daily/{kind}"
    times = BestTime.objects.filter(measure=Measure.TIME, span=Span.DAY)
    was_daily = times.filter(leaderboard=old, start=day).exists()
    days = times.filter(leaderboard__in=[old, race.leaderboard])
    context = {
        "race": race,
        "player": player,
        "daily": daily_or_404(kind, day) if was_daily else None,
        "daily_table": tables.best(old) if was_daily else None,
        "was_raced": race.is_today or not was_daily or race.match()["boards"],
        "table": tables.best(race.leaderboard),
        "earlier": days.filter(start__lt=day).aggregate(day=Max("start"))["day"],
        "later": days.filter(start__gt=day).aggregate(day=Min("start"))["day"],
    }
    return render(request, "community/rankings/daily.html", context)


@metered
@require_safe
def replay(request: Request, win: UUID) -> HttpResponse:
    """A ranked win, for anyone to watch. Its review is its player's own."""
    shown = Attempt.objects.won().filter(SHOWS_REPLAYS, pk=win, public=True)
    attempt = shown.select_related("player__user").first()
    if attempt is None or why_unranked(attempt):
        raise Problem(NO_REPLAY, 404)
    throttle_player(request, "solver")
    attempt.review = {}
    title = leaderboards.title_of(attempt.subject)
    context = {"attempt": attempt, "playback": replay_of(attempt), "title": title}
    return render(request, "community/rankings/replay.html", context)


@require_POST
def choose_replays(request: Request) -> HttpResponse:
    asked = valid(ReplaysForm(request.POST)).cleaned_data
    player = ensure_player(request)
    player.private_replays = asked["private"]
    player.save(update_fields=["private_replays"])
    now = "are now private" if player.private_replays else "of ranked wins may now be watched"
    messages.success(request, f"Your replays {now}.")
    is_ours = asked["next"].startswith("/") and url_has_allowed_host_and_scheme(asked["next"], None)
    return redirect(asked["next"] if is_ours else "me")
