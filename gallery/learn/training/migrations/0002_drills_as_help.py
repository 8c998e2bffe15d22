"""Record each drill that was answered as help with its puzzle."""

from itertools import islice

from django.db import migrations


def record(apps, schema_editor):
    alias, model = schema_editor.connection.alias, apps.get_model("play.Help")
    answers = apps.get_model("training.Answer").objects.using(alias)
    fields = ("player", "answered_at", "series__kind", "series__shape", "number")
    rows = (
        model(
            player_id=player,
            puzzle=f"{kind}/{shape}/{number}",
            kind="drill",
            mark="drill",
            taken_at=at,
        )
        for player, at, kind, shape, number in answers.values_list(*fields).iterator()
    )
    while batch := list(islice(rows, 1000)):
        model.objects.using(alias).bulk_create(batch, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("training", "0001_initial"), ("play", "0009_help")]
    operations = [migrations.RunPython(record, migrations.RunPython.noop)]
