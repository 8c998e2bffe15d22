import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("account", "0009_emailaddress_unique_primary_email"),
        ("players", "0005_key_guests"),
    ]

    operations = [
        migrations.CreateModel(
            name="InheritedAddress",
            fields=[
                (
                    "address",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="account.emailaddress",
                    ),
                ),
            ],
        ),
    ]
