"""Drop from a draft what its curation now holds."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("curation", "0002_draft_curation"), ("daily", "0005_one_curation")]

    operations = [
        migrations.AlterField(
            "draft",
            "curation",
            models.OneToOneField(
                "puzzles.curation", models.PROTECT, related_name="+", editable=False
            ),
        ),
        migrations.RemoveField("draft", "title"),
        migrations.RemoveField("draft", "author"),
        migrations.RemoveField("draft", "copyright"),
        migrations.RemoveField("draft", "licence"),
        migrations.RemoveField("draft", "note"),
        migrations.RemoveField("draft", "fingerprint"),
    ]
