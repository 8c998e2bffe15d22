"""Let a curation be about a puzzle that has no address yet."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0006_gap")]

    operations = [
        migrations.AlterField(
            "curation",
            "series",
            models.ForeignKey(
                "puzzles.series", models.PROTECT, null=True, related_name="+", db_index=False
            ),
        ),
        migrations.AlterField("curation", "number", models.PositiveIntegerField(default=0)),
        migrations.AddField(
            "curation",
            "fingerprint",
            models.CharField(max_length=32, null=True, blank=True, unique=True, editable=False),
        ),
        migrations.AddField(
            "curation", "hidden_at", models.DateTimeField(null=True, editable=False)
        ),
        migrations.AddConstraint(
            "curation",
            models.CheckConstraint(
                condition=models.Q(series=None, number=0, fingerprint__isnull=False)
                | models.Q(series__isnull=False, number__gt=0, fingerprint=None),
                name="an_address_or_a_fingerprint",
            ),
        ),
    ]
