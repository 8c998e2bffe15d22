"""Let the accounts that exist go on resetting their passwords by the addresses that they have."""

from django.db import migrations


def inherit_addresses(apps, schema_editor):
    using = schema_editor.connection.alias
    addresses = apps.get_model("account", "EmailAddress").objects.using(using)
    accounts = apps.get_model("auth", "User").objects.using(using).exclude(email="")
    # An account that staff made may have its address only in its own row.
    for pk, email in accounts.values_list("pk", "email"):
        addresses.get_or_create(user_id=pk, email=email.lower())
    inherited = apps.get_model("players", "InheritedAddress")
    rows = [inherited(address=address) for address in addresses.filter(verified=False)]
    inherited.objects.using(using).bulk_create(rows, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("players", "0006_inheritedaddress")]

    operations = [migrations.RunPython(inherit_addresses, migrations.RunPython.noop)]
