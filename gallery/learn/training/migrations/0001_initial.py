import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import puzzles.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("players", "0003_claim_names"),
        ("puzzles", "0003_regrade"),
    ]

    operations = [
        migrations.CreateModel(
            name="Run",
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
                ("score", models.PositiveIntegerField(default=0)),
                ("mistakes", models.PositiveSmallIntegerField(default=0)),
                (
                    "drill",
                    models.CharField(
                        blank=True,
                        help_text="The one that waits, so that a reload is no way out.",
                        max_length=100,
                    ),
                ),
                ("begun_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("round", models.PositiveIntegerField()),
                (
                    "move",
                    models.JSONField(blank=True, help_text="None where they gave up.", null=True),
                ),
                ("right", models.BooleanField()),
                ("change", models.SmallIntegerField(default=0, help_text="In their rating.")),
                ("answered_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="players.player",
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="puzzles.series",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "series", "number"), name="one_answer"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Revision",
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
                ("topic", models.CharField(max_length=80)),
                (
                    "stage",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Right answers since the miss."
                    ),
                ),
                ("wait", models.PositiveSmallIntegerField(help_text="Other drills to come first.")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "kind", "topic"), name="one_revision")
                ],
            },
        ),
    ]
