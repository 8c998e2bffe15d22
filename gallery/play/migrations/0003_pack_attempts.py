from django.db import migrations
from django.db.models import F, Q

from gallery.play.packing import Logged, pack_moves, unpack_moves

ROWS_AT_ONCE = 500
RANKED_FREE_PLAY = [f"play/no-guess/{shape}" for shape in ("9x9-10", "16x16-40", "30x16-99")]


def each_of(attempts):
    """A run of rows at a time: SQLite may lose its place in a table that changes under a cursor."""
    run = list(attempts.order_by("pk")[:ROWS_AT_ONCE])
    while run:
        yield from run
        run = list(attempts.filter(pk__gt=run[-1].pk).order_by("pk")[:ROWS_AT_ONCE])


def pack(apps, schema_editor):
    attempts = apps.get_model("play", "Attempt").objects.using(schema_editor.connection.alias)
    for old in each_of(attempts):
        attempts.filter(pk=old.pk).update(
            packed_record=old.record,
            packed_review=old.review,
            log_tail=pack_moves([Logged(*move) for move in old.log]),
        )
    attempts.update(clicks=F("move_count"))
    attempts.filter(Q(rule_set="") | Q(subject__in=RANKED_FREE_PLAY), covered=True).update(
        ranked=True
    )


def unpack(apps, schema_editor):
    attempts = apps.get_model("play", "Attempt").objects.using(schema_editor.connection.alias)
    for new in each_of(attempts):
        runs = [*new.log_pages.order_by("end").values_list("moves", flat=True), new.log_tail]
        attempts.filter(pk=new.pk).update(
            record=new.packed_record,
            review=new.packed_review,
            log=[list(move) for run in runs for move in unpack_moves(run)],
        )


class Migration(migrations.Migration):
    dependencies = [("play", "0002_packed_attempts")]

    operations = [migrations.RunPython(pack, unpack)]
