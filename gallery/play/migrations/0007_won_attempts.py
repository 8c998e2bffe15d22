from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0006_lost_attempts"),
        ("players", "0003_claim_names"),
        ("puzzles", "0004_pictures"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("outcome", "won")),
                fields=["player", "kind"],
                name="won_attempts",
            ),
        ),
    ]
