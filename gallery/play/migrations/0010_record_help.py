"""Move the help that each attempt holds into the record of help."""

from datetime import timedelta
from itertools import islice

from django.db import migrations


def pieces(attempt):
    """The kind and the mark of each. The oldest hints have no digest, and get a made-up one."""
    digests = attempt.hints_seen.split()
    for place in range(attempt.hints):
        yield "hint", digests[place] if place < len(digests) else f"{attempt.pk.hex[:6]}-{place}"
    if attempt.walkthrough:
        kind = "coach" if attempt.subject.startswith("start/") else "walkthrough"
        yield kind, kind
    if attempt.spoiled:
        yield "answer", "answer"


def record(apps, schema_editor):
    alias, model = schema_editor.connection.alias, apps.get_model("play.Help")
    attempts = apps.get_model("play.Attempt").objects.using(alias)
    aided = attempts.exclude(hints=0, walkthrough=False, spoiled=False).order_by("created_at")

    def rows():
        for attempt in aided.defer("record", "view", "log_tail", "review").iterator():
            puzzle = f"{attempt.subject}/{attempt.pk}" if attempt.rule_set else attempt.subject
            # A game that ended unaided was given its help afterwards.
            is_after = attempt.outcome != "playing" and not attempt.helped
            before = min(attempt.created_at, attempt.moved_at)
            at = attempt.moved_at + timedelta(milliseconds=1) if is_after else before
            for kind, mark in pieces(attempt):
                yield model(
                    player_id=attempt.player_id, puzzle=puzzle, kind=kind, mark=mark, taken_at=at
                )

    waiting = rows()
    while batch := list(islice(waiting, 1000)):
        model.objects.using(alias).bulk_create(batch, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("play", "0009_help")]
    operations = [migrations.RunPython(record, migrations.RunPython.noop)]
