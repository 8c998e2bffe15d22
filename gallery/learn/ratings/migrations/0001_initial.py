import django.db.models.deletion
from django.db import migrations, models

import puzzles.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0003_claim_names"),
    ]

    operations = [
        migrations.CreateModel(
            name="Pool",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "group",
                    models.CharField(help_text="A series, or a game's drills.", max_length=80),
                ),
                ("band", models.PositiveSmallIntegerField(help_text="A run of five difficulties.")),
                (
                    "correction",
                    models.FloatField(default=0, help_text="Added to what the difficulty implies."),
                ),
                ("results", models.PositiveIntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("group", "band"), name="one_pool_a_band")
                ],
            },
        ),
        migrations.CreateModel(
            name="Rating",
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
                ("value", models.FloatField(default=1500)),
                ("deviation", models.FloatField(default=500)),
                ("volatility", models.FloatField(default=0.06)),
                ("results", models.PositiveIntegerField(default=0)),
                ("won_last", models.BooleanField(default=False)),
                (
                    "history",
                    models.JSONField(
                        default=list, help_text="[Unix time, value], thinned with age."
                    ),
                ),
                (
                    "skills",
                    models.JSONField(default=dict, help_text="[met, missed] for each topic."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "kind"), name="one_rating_a_game")
                ],
            },
        ),
    ]
