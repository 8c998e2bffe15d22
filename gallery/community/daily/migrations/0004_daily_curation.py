"""A daily refers to its curation, and to the draft from which it was scheduled."""

from django.db import migrations, models

from gallery.community.daily.models import free_the_day


class Migration(migrations.Migration):
    dependencies = [("daily", "0003_credit_from_drafts"), ("curation", "0002_draft_curation")]

    operations = [
        migrations.AddField(
            "daily",
            "curation",
            models.OneToOneField(
                "puzzles.curation", models.PROTECT, null=True, related_name="+", editable=False
            ),
        ),
        migrations.AddField(
            "daily",
            "draft",
            models.OneToOneField(
                "curation.draft", free_the_day, null=True, blank=True, related_name="daily"
            ),
        ),
    ]
