"""Replace each best time whose clock measured nothing with the player's next best."""

from datetime import date, timedelta

from django.db import migrations
from django.db.models import Exists, OuterRef, Q

from gallery.play.packing import unpack_moves

LEAST_TIME = 100


def replace_untimed(apps, schema_editor):
    times, attempts = (
        apps.get_model(name).objects.using(schema_editor.connection.alias)
        for name in ("rankings.BestTime", "play.Attempt")
    )
    free = attempts.filter(outcome="won", covered=True, helped=False).exclude(rule_set="")
    one_click = free.filter(player=OuterRef("player"), moved_at=OuterRef("won_at"), clicks__lte=1)
    for time in list(times.filter(Q(milliseconds__lt=LEAST_TIME) | Exists(one_click))):
        wins = free.filter(player=time.player_id, subject=time.subject, clicks__gt=1)
        for win in wins.filter(milliseconds__gte=LEAST_TIME).order_by("milliseconds", "moved_at"):
            if start_of(time.span, win.moved_at.date()) == time.start and not was_hasty(win):
                time.milliseconds, time.won_at = win.milliseconds, win.moved_at
                time.save()
                break
        else:
            time.delete()


def start_of(span, day):
    return {"today": day, "week": day - timedelta(day.weekday()), "all": date.min}[span]


def was_hasty(win):
    """A stroke after the first takes 70 ms, and 30 more for each further cell of a drag."""
    pages = [*win.log_pages.order_by("end").values_list("moves", flat=True), win.log_tail]
    lengths, lines = [], set()
    for _, row, column, moment in (move for page in pages for move in unpack_moves(page)):
        through = {("row", row, moment), ("column", column, moment)}
        lines &= through
        if not lines:
            lines = through
            lengths.append(0)
        lengths[-1] += 1
    return win.milliseconds < sum(40 + 30 * cells for cells in lengths[1:])


class Migration(migrations.Migration):
    dependencies = [("play", "0007_won_attempts"), ("rankings", "0002_leaderboard")]
    operations = [migrations.RunPython(replace_untimed, migrations.RunPython.noop)]
