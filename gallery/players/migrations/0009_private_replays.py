from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0008_player_settings"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="private_replays",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Their own choice to show nobody a replay.",
            ),
        ),
    ]
