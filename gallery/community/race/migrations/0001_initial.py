from django.db import migrations, models

import puzzles.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=puzzles.models.game_choices, max_length=32, verbose_name="game"
                    ),
                ),
                ("day", models.DateField()),
                ("family", models.CharField(max_length=16, unique=True)),
                ("difficulty", models.PositiveSmallIntegerField()),
                ("work", models.PositiveIntegerField(help_text="Its 3BV, or its filled cells.")),
                ("rounds", models.PositiveIntegerField(help_text="Of its proof.")),
            ],
            options={
                "indexes": [models.Index(fields=["day", "kind"], name="deals_of_a_day")],
            },
        ),
    ]
