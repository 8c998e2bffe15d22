"""Take the time off each solve whose clock measured nothing, and find the best times again."""

from django.db import migrations
from django.db.models import Exists, OuterRef, Q

from solver.core.limits import COMMAND_BUDGET
from solver.core.profile import Profile
from solver.games import GAMES

LEAST_TIME = 100


def untime(apps, schema_editor):
    solves, ledgers, attempts, puzzles = (
        apps.get_model(name).objects.using(schema_editor.connection.alias)
        for name in ("progress.Solve", "progress.Ledger", "play.Attempt", "puzzles.Puzzle")
    )
    same = {name: OuterRef(name) for name in ("series", "number")}
    one_click = attempts.filter(
        Q(covered=False, outcome="won", clicks__lte=1), moved_at=OuterRef("solved_at"), **same
    )
    untimed = solves.filter(Q(milliseconds__lt=LEAST_TIME) | Exists(one_click), milliseconds__gt=0)
    owners = set(untimed.exclude(player=None).values_list("player", "series"))
    untimed.update(milliseconds=0)

    def grade_of(solve):
        """A census has no rows, but the solver's attempt holds a copy of the puzzle."""
        address = {"series": solve.series_id, "number": solve.number}
        if row := puzzles.filter(**address).first():
            return Profile.from_code(row.code).grade.slug
        if attempt := attempts.filter(**address).first():
            game = GAMES[attempt.kind]
            return game.engine.certify(game.read(attempt.record), COMMAND_BUDGET).profile.grade.slug
        return None

    for player, series in owners:
        own = solves.filter(player=player, series=series, hints=0, walkthrough=False, spoiled=False)
        timed = own.filter(milliseconds__gt=0).order_by("milliseconds", "number")
        for ledger in ledgers.filter(player=player, series=series):
            for grade, (_, number) in list(ledger.best.items()):
                if timed.filter(number=number).exists():
                    continue
                del ledger.best[grade]
                if best := next((solve for solve in timed if grade_of(solve) == grade), None):
                    ledger.best[grade] = [best.milliseconds, best.number]
            ledger.save(update_fields=["best"])


def drop_rates(apps, schema_editor):
    """A rate was worked out from such a time, and stored with the game's review."""
    attempts = apps.get_model("play.Attempt").objects.using(schema_editor.connection.alias)
    wins = attempts.filter(kind="minesweeper", outcome="won").only("review")
    for win in list(wins.filter(Q(milliseconds__lt=LEAST_TIME) | Q(clicks__lte=1))):
        if win.review.get("figures", {}).pop("3BV/s", None):
            win.save(update_fields=["review"])


class Migration(migrations.Migration):
    dependencies = [("play", "0007_won_attempts"), ("progress", "0002_regrade")]
    operations = [
        migrations.RunPython(untime, migrations.RunPython.noop),
        migrations.RunPython(drop_rates, migrations.RunPython.noop),
    ]
