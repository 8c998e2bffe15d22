"""Say of each solve only whether it was helped. The record of help has the rest."""

from django.db import migrations


def mark(apps, schema_editor):
    solves = apps.get_model("progress.Solve").objects.using(schema_editor.connection.alias)
    solves.exclude(hints=0, walkthrough=False, spoiled=False).update(helped=True)


class Migration(migrations.Migration):
    dependencies = [("progress", "0004_helped")]
    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
