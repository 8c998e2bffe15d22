import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0008_presence")]

    operations = [
        migrations.CreateModel(
            name="Help",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "puzzle",
                    models.CharField(
                        help_text="A subject's path, or a free game's key.", max_length=140
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("hint", "1 hint"),
                            ("review", "1 step from a review"),
                            ("drill", "1 step from a drill"),
                            ("lesson", "1 step from a lesson"),
                            ("coach", "the coach"),
                            ("walkthrough", "a walkthrough"),
                            ("picture", "the finished picture"),
                            ("answer", "the answer"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "mark",
                    models.CharField(help_text="A step's digest, or else the kind.", max_length=12),
                ),
                ("taken_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="help",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "puzzle", "mark"), name="help_counts_once"
                    )
                ]
            },
        ),
    ]
