"""Give each daily the credit that was added to its draft after it was scheduled."""

from django.db import migrations

CREDIT = ("title", "author", "copyright", "licence")


def fill_blanks(apps, schema_editor):
    using = schema_editor.connection.alias
    dailies = apps.get_model("daily", "Daily").objects.using(using)
    drafts = apps.get_model("curation", "Draft").objects.using(using)
    for draft in drafts.filter(fingerprint__in=dailies.values("fingerprint")).values(
        "fingerprint", *CREDIT
    ):
        for name in CREDIT:
            dailies.filter(fingerprint=draft["fingerprint"], **{name: ""}).update(
                **{name: draft[name]}
            )


class Migration(migrations.Migration):
    dependencies = [("daily", "0002_withdrawals_and_reports"), ("curation", "0001_initial")]

    operations = [migrations.RunPython(fill_blanks, migrations.RunPython.noop)]
