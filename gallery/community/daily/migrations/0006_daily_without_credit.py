"""Drop from a daily what its curation now holds."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("daily", "0005_one_curation")]

    operations = [
        migrations.AlterField(
            "daily",
            "curation",
            models.OneToOneField(
                "puzzles.curation", models.PROTECT, related_name="+", editable=False
            ),
        ),
        migrations.RemoveField("daily", "title"),
        migrations.RemoveField("daily", "author"),
        migrations.RemoveField("daily", "copyright"),
        migrations.RemoveField("daily", "licence"),
        migrations.RemoveField("daily", "withdrawn_at"),
        migrations.RemoveField("daily", "fingerprint"),
    ]
