"""A submitted link refers to its curation."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("making", "0001_initial"), ("puzzles", "0007_curation_outside_the_catalogue")]

    operations = [
        migrations.AddField(
            "sharedpuzzle",
            "curation",
            models.ForeignKey(
                "puzzles.curation", models.SET_NULL, null=True, related_name="+", editable=False
            ),
        ),
    ]
