from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rankings", "0001_initial")]
    operations = [
        migrations.RemoveConstraint("besttime", "one_best_time"),
        migrations.RemoveIndex("besttime", "fastest"),
        migrations.RenameField("besttime", "course", "leaderboard"),
        migrations.AddConstraint(
            "besttime",
            models.UniqueConstraint(
                fields=["player", "span", "start", "leaderboard"], name="one_best_time"
            ),
        ),
        migrations.AddIndex(
            "besttime",
            models.Index(
                fields=["leaderboard", "span", "start", "milliseconds", "won_at"], name="fastest"
            ),
        ),
    ]
