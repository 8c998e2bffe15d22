from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("progress", "0006_drop_help_flags"),
    ]

    operations = [
        migrations.AddField(
            model_name="solve",
            name="retry",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Not the first try, so it sets no best time.",
            ),
        ),
    ]
