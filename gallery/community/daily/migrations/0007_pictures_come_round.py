import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("daily", "0006_daily_without_credit"),
        ("puzzles", "0007_curation_outside_the_catalogue"),
    ]

    operations = [
        migrations.AlterField(
            model_name="daily",
            name="curation",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="puzzles.curation",
            ),
        ),
    ]
