from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0004_drop_unpacked_columns"),
        ("players", "0003_claim_names"),
        ("puzzles", "0003_regrade"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("milliseconds__isnull", False)),
                fields=["player", "moved_at"],
                name="ended_attempts",
            ),
        ),
    ]
