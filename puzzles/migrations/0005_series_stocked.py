"""Record which series have been stocked, apart from whether they exist."""

from django.db import migrations, models


def mark_stocked(apps, schema_editor):
    """Only stocking begins a series with hundreds of puzzles in the order of their fingerprints."""
    using = schema_editor.connection.alias
    puzzles = apps.get_model("puzzles", "Puzzle").objects.using(using).order_by("number")
    for series in apps.get_model("puzzles", "Series").objects.using(using):
        least = 300 if series.shape == "pictures" else 2000
        first = list(puzzles.filter(series=series).values_list("fingerprint", flat=True)[:least])
        if len(first) == least and first == sorted(first):
            series.stocked = True
            series.save(update_fields=["stocked"])


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0004_pictures")]

    operations = [
        migrations.AddField(
            model_name="series",
            name="stocked",
            field=models.BooleanField(
                default=False,
                editable=False,
                help_text="Whether it has been given its default puzzles.",
            ),
        ),
        migrations.RunPython(mark_stocked, migrations.RunPython.noop),
    ]
