"""The new columns. Filling them and dropping the old ones are steps of their own, because
PostgreSQL will not alter a table in a transaction that has changed its rows."""

import django.db.models.deletion
from django.db import migrations, models

from gallery.play.packing import PackedJSONField


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial")]

    operations = [
        migrations.AddField("attempt", "packed_record", PackedJSONField(null=True)),
        migrations.AddField("attempt", "packed_review", PackedJSONField(null=True)),
        migrations.AddField(
            "attempt",
            "log_tail",
            models.BinaryField(default=bytes, help_text="The moves after its last log page."),
        ),
        migrations.AddField(
            "attempt",
            "clicks",
            models.PositiveIntegerField(default=0, help_text="Gestures that changed the board."),
        ),
        migrations.AddField(
            "attempt",
            "ranked",
            models.BooleanField(
                default=False,
                help_text="Whether it is a race, timed by the server and never paused.",
            ),
        ),
        migrations.AddField(
            "attempt",
            "hints_seen",
            models.TextField(blank=True, help_text="A digest of each, so none counts twice."),
        ),
        migrations.AddField("attempt", "paused_at", models.DateTimeField(blank=True, null=True)),
        migrations.AlterField(
            "attempt",
            "started_at",
            models.DateTimeField(blank=True, null=True, help_text="A pause moves it later."),
        ),
        # So that going back can bring the column back before it is filled.
        migrations.AlterField("attempt", "record", models.JSONField(null=True)),
        migrations.CreateModel(
            name="LogPage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "end",
                    models.PositiveIntegerField(
                        help_text="How many moves had been made by its last."
                    ),
                ),
                ("moves", models.BinaryField()),
                (
                    "attempt",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log_pages",
                        to="play.attempt",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("attempt", "end"), name="one_log_page")
                ]
            },
        ),
    ]
