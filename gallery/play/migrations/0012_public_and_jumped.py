from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0011_drop_help_flags"),
        ("players", "0009_private_replays"),
        ("puzzles", "0007_curation_outside_the_catalogue"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="clock_jumped",
            field=models.BooleanField(
                db_default=False, default=False, help_text="If so, the game has no time."
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="public",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Whether a ranked win may show its replay.",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(
                    ("covered", False),
                    ("helped", False),
                    ("ordinal", 1),
                    ("outcome", "won"),
                    ("series", None),
                ),
                fields=["subject", "milliseconds"],
                name="open_times",
            ),
        ),
    ]
