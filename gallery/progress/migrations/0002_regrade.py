"""Bring all that repeats a nonogram's grade into line with the regraded puzzles."""

from collections import Counter
from itertools import groupby
from operator import attrgetter

from django.db import migrations

from puzzles.regrading import regrade

GRADES = ("easy", "medium", "hard", "evil")
GRADE_SHIFT = 60


def regrade_unlisted(apps, schema_editor):
    for name in ("curation.Draft", "daily.Daily"):
        rows = apps.get_model(name).objects.using(schema_editor.connection.alias)
        regrade(rows.filter(kind="nonogram"), ["code"])


def recount_grades(apps, schema_editor):
    """Only the totals by grade change. Solves are read, and never written."""
    series, puzzles, solves, ledgers = (
        apps.get_model(name).objects.using(schema_editor.connection.alias)
        for name in ("puzzles.Series", "puzzles.Puzzle", "progress.Solve", "progress.Ledger")
    )
    for one in series.filter(kind="nonogram"):
        codes = puzzles.filter(series=one).values_list("number", "code").iterator()
        grade_of = {number: GRADES[code >> GRADE_SHIFT] for number, code in codes}
        if not grade_of:
            continue  # A census has no rows, and keeps its grades.
        named = solves.filter(series=one, player__isnull=False).order_by("player_id")
        for player, own in groupby(named.iterator(), attrgetter("player_id")):
            graded = [(grade_of[solve.number], solve) for solve in own if solve.number in grade_of]
            for ledger in ledgers.filter(series=one, player=player):
                recount(ledger, graded)
                ledger.save(update_fields=["solved", "pure", "best"])


def recount(ledger, graded):
    def by_technique(counts):
        return {slug: count for slug, count in counts.items() if slug not in GRADES}

    pure = Counter(grade for grade, solve in graded if solve.pure)
    ledger.solved = {**Counter(grade for grade, _ in graded), **by_technique(ledger.solved)}
    ledger.pure = {**pure, **by_technique(ledger.pure)}
    ledger.best = {}
    for grade, solve in graded:
        if solve.milliseconds and not (solve.hints or solve.walkthrough or solve.spoiled):
            time = [solve.milliseconds, solve.number]
            ledger.best[grade] = min(time, ledger.best.get(grade, time))


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0001_initial"),
        ("daily", "0001_initial"),
        ("progress", "0001_initial"),
        ("puzzles", "0003_regrade"),
    ]
    operations = [
        migrations.RunPython(regrade_unlisted, migrations.RunPython.noop),
        migrations.RunPython(recount_grades, migrations.RunPython.noop),
    ]
