"""Give every stored puzzle its difficulty and patterns, and a larger nonogram its new grade."""

from django.db import migrations

from puzzles.regrading import regrade


def regrade_puzzles(apps, schema_editor):
    puzzles = apps.get_model("puzzles", "Puzzle").objects.using(schema_editor.connection.alias)
    regrade(puzzles.filter(difficulty=0), ["code", "difficulty", "patterns"])


class Migration(migrations.Migration):
    # Each batch is kept, so an upgrade that is interrupted goes on from where it was.
    atomic = False

    dependencies = [("puzzles", "0002_difficulty_and_patterns")]
    operations = [migrations.RunPython(regrade_puzzles, migrations.RunPython.noop)]
