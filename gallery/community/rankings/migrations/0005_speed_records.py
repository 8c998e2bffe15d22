"""Close the dailies' tables as they stand, and give past free play its records of speed."""

from importlib import import_module
from operator import attrgetter

from django.db import migrations
from django.db.models import F

from gallery.play.packing import unpack_moves
from solver.minesweeper.puzzle import Minefield

untimed = import_module("gallery.community.rankings.migrations.0003_untimed_wins")
PARTS = 1_000_000


def upgrade(apps, schema_editor):
    times, attempts = (
        apps.get_model(name).objects.using(schema_editor.connection.alias)
        for name in ("rankings.BestTime", "play.Attempt")
    )
    # A daily that is still being played goes on as an open game.
    attempts.filter(subject__startswith="daily/", covered=True).update(covered=False, ranked=False)
    times.update(score=F("milliseconds"))
    free = attempts.filter(outcome="won", covered=True, helped=False, clicks__gt=1)
    free = free.filter(milliseconds__gte=untimed.LEAST_TIME).order_by("moved_at")
    played = times.filter(span="all", leaderboard__startswith="play/")
    for player, subject in list(played.values_list("player", "leaderboard")):
        stored = times.filter(player=player, leaderboard=subject)
        fastest, best = set(stored.values_list("won_at", flat=True)), {}
        for win in free.filter(player=player, subject=subject).iterator(100):
            if untimed.was_hasty(win):
                continue
            figures = figures_of(win)
            if win.moved_at in fastest:
                stored.filter(won_at=win.moved_at).update(attempt=win, **figures)
            for time in records_of(win, figures, times.model):
                key = time.measure, time.span, time.start
                best[key] = min(best.get(key, time), time, key=attrgetter("score"))
        times.bulk_create(best.values(), batch_size=200)


def figures_of(win):
    pages = [*win.log_pages.values_list("moves", flat=True), win.log_tail]
    return {
        "three_bv": Minefield.from_record(win.record).three_bv,
        "clicks": win.clicks,
        "no_flag": all(move.action != "flag" for page in pages for move in unpack_moves(page)),
    }


def records_of(win, figures, model):
    scores = {
        "3bvs": -(PARTS * 1000 * figures["three_bv"] // win.milliseconds),
        "efficiency": -(PARTS * figures["three_bv"] // win.clicks),
    } | ({"no-flag": win.milliseconds} if figures["no_flag"] else {})
    for measure, score in scores.items():
        for span in ("today", "week", "all"):
            yield model(
                player_id=win.player_id,
                span=span,
                start=untimed.start_of(span, win.moved_at.date()),
                leaderboard=win.subject,
                measure=measure,
                score=score,
                subject=win.subject,
                attempt_id=win.pk,
                milliseconds=win.milliseconds,
                won_at=win.moved_at,
                **figures,
            )


def downgrade(apps, schema_editor):
    times = apps.get_model("rankings.BestTime").objects.using(schema_editor.connection.alias)
    times.exclude(measure="time").delete()


class Migration(migrations.Migration):
    dependencies = [("rankings", "0004_measures")]
    operations = [migrations.RunPython(upgrade, downgrade)]
