from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0003_claim_names")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="guest_key",
            field=models.CharField(
                blank=True, editable=False, max_length=64, null=True, unique=True
            ),
        ),
    ]
