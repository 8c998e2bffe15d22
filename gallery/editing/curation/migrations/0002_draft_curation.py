"""A draft refers to its curation, and remembers where it is to be published."""

from django.db import migrations, models

from gallery.editing.curation.models import destinations


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0001_initial"),
        ("puzzles", "0007_curation_outside_the_catalogue"),
    ]

    operations = [
        migrations.AddField(
            "draft",
            "curation",
            models.OneToOneField(
                "puzzles.curation", models.PROTECT, null=True, related_name="+", editable=False
            ),
        ),
        migrations.AddField(
            "draft",
            "destination",
            models.CharField(
                "series",
                max_length=20,
                choices=destinations,
                blank=True,
                help_text="Pictures may have any size, and keep their titles until the win.",
            ),
        ),
        migrations.AddField(
            "draft",
            "collection",
            models.ForeignKey(
                "curation.collection", models.SET_NULL, null=True, blank=True, related_name="+"
            ),
        ),
    ]
