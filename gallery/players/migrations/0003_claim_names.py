"""Claim the names that exist, and withhold the reserved and obscene ones."""

from django.db import migrations

from gallery.players.names import AN_ADDRESS, folded, objection_to


def claim_names(apps, schema_editor):
    """Of names that differ only by case, the earliest gets the claim. No account is renamed."""
    using = schema_editor.connection.alias
    claim = apps.get_model("players", "NameClaim")
    accounts = apps.get_model("auth", "User").objects.using(using).order_by("pk")
    claims = [
        claim(user_id=pk, folded=folded(name))
        for pk, name in accounts.values_list("pk", "username")
    ]
    claim.objects.using(using).bulk_create(claims, batch_size=500, ignore_conflicts=True)


def withhold_names(apps, schema_editor):
    """Each goes into the curators' queue, where it can be allowed again."""
    using = schema_editor.connection.alias
    players = apps.get_model("players", "Player").objects.using(using)
    reports = apps.get_model("players", "NameReport").objects.using(using)
    visitors = apps.get_model("auth", "User").objects.using(using).filter(is_staff=False)
    for pk, name in visitors.values_list("pk", "username"):
        if (objection := objection_to(name)) not in (None, AN_ADDRESS):
            player, _ = players.update_or_create({"name_withheld": True}, user_id=pk)
            message = f"Withheld by an upgrade, since sign-up would now answer: {objection}"
            reports.create(named=player, name=name, reason="other", message=message)


class Migration(migrations.Migration):
    dependencies = [("players", "0002_names")]

    operations = [
        migrations.RunPython(claim_names, migrations.RunPython.noop),
        migrations.RunPython(withhold_names, migrations.RunPython.noop),
    ]
