from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("progress", "0003_untimed_wins")]
    operations = [
        migrations.AddField("solve", "helped", models.BooleanField(default=False)),
        migrations.AlterField(
            "solve",
            "spoiled",
            models.BooleanField(default=False, help_text="Won with the answer, so not ranked."),
        ),
    ]
