from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0005_ended_attempts"),
        ("players", "0003_claim_names"),
        ("puzzles", "0003_regrade"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("outcome", "lost")),
                fields=["player", "moved_at"],
                name="lost_attempts",
            ),
        ),
    ]
