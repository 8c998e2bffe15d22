"""Where a ranked win stands, in the words of its result."""

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.text import get_text_list

from gallery.community.daily.models import today
from gallery.community.rankings.leaderboards import leaderboard_of
from gallery.community.rankings.models import BestTime, Measure
from gallery.community.rankings.tables import place_of, rivals_of
from gallery.community.rankings.times import day_counted
from gallery.play.models import Attempt
from gallery.progress.models import Span

BY = {Measure.TIME: "by time", Measure.RATE: "by 3BV/s"}


def places_of(win: Attempt) -> str:
    """Such as "2nd today and 5th this week by time"."""
    day = day_counted(win)
    spans = {
        Span.DAY: "today" if day == today() else f"on {day.day} {day:%B}",
        Span.WEEK: "this week" if Span.WEEK.start(today()) <= day else "that week",
        Span.EVER: "overall",
    }
    rows = BestTime.objects.filter(
        player=win.player_id,
        span__in=Span.values,
        start__in=[span.start(day) for span in spans],
        leaderboard=leaderboard_of(win.subject),
    )
    # The week's start also lets in the rows of Monday itself.
    bests = {(one.measure, one.span): one for one in rows if one.start == Span(one.span).start(day)}
    # It is missing only if staff or a restore have removed it, and `recount` brings it back.
    if not (fastest := bests.get((Measure.TIME, Span.DAY))):
        return ""
    if win.is_race:
        field = rivals_of(fastest).count() + 1
        return f"{ordinal(place_of(fastest))} of {field:,} {spans[Span.DAY]}"
    parts = []
    for measure, by in BY.items():
        # A place that it has in a longer span too is told only for that one.
        held = {
            place_of(time): when
            for span, when in spans.items()
            if (time := bests.get((measure, span))) and time.attempt_id == win.pk
        }
        if held:
            places = get_text_list([f"{ordinal(n)} {when}" for n, when in held.items()], "and")
            parts.append(f"{places} {by}")
    return "; ".join(parts) or (
        f"behind your best {spans[Span.DAY]}, {fastest.figure}, "
        f"which is {ordinal(place_of(fastest))}"
    )
