import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0012_public_and_jumped"),
        ("players", "0009_private_replays"),
        ("rankings", "0003_untimed_wins"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="besttime",
            name="one_best_time",
        ),
        migrations.RemoveIndex(
            model_name="besttime",
            name="fastest",
        ),
        migrations.AddField(
            model_name="besttime",
            name="attempt",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="play.attempt",
            ),
        ),
        migrations.AddField(
            model_name="besttime",
            name="clicks",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="besttime",
            name="measure",
            field=models.CharField(
                choices=[
                    ("time", "Time"),
                    ("3bvs", "3BV/s"),
                    ("efficiency", "Efficiency"),
                    ("no-flag", "No-flag"),
                ],
                default="time",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="besttime",
            name="no_flag",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="besttime",
            name="score",
            field=models.BigIntegerField(default=0, help_text="The least is the best."),
        ),
        migrations.AddField(
            model_name="besttime",
            name="three_bv",
            field=models.PositiveIntegerField(
                default=0, help_text="0 in a game without one.", verbose_name="3BV"
            ),
        ),
        migrations.AlterField(
            model_name="besttime",
            name="leaderboard",
            field=models.CharField(
                help_text="Such as race/nonogram or play/no-guess/30x16-99.", max_length=100
            ),
        ),
        migrations.AlterField(
            model_name="besttime",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="best_times",
                to="players.player",
            ),
        ),
        migrations.AddIndex(
            model_name="besttime",
            index=models.Index(
                fields=["leaderboard", "measure", "span", "start", "score", "won_at"], name="best"
            ),
        ),
        migrations.AddConstraint(
            model_name="besttime",
            constraint=models.UniqueConstraint(
                fields=("player", "span", "start", "leaderboard", "measure"), name="one_best_time"
            ),
        ),
    ]
