from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0012_public_and_jumped"),
    ]

    operations = [
        migrations.AlterField(
            model_name="attempt",
            name="ranked",
            field=models.BooleanField(
                default=False, help_text="Whether it is for a table, and so on the server's clock."
            ),
        ),
        migrations.AlterField(
            model_name="help",
            name="kind",
            field=models.CharField(
                choices=[
                    ("hint", "1 hint"),
                    ("review", "1 step from a review"),
                    ("drill", "1 step from a drill"),
                    ("coach", "the coach"),
                    ("walkthrough", "a walkthrough"),
                    ("picture", "the finished picture"),
                    ("answer", "the answer"),
                ],
                max_length=12,
            ),
        ),
    ]
