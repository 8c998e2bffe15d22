"""Move each ledger's last sheet, unless it is full, into the ledger's own row."""

from django.db import migrations, models
from django.db.models import Exists, F, OuterRef, Subquery

SHEET_LENGTH = 2048


def tables(apps, schema_editor):
    return (
        apps.get_model("progress", name).objects.using(schema_editor.connection.alias)
        for name in ("Ledger", "Sheet")
    )


def move_tails(apps, schema_editor):
    ledgers, sheets = tables(apps, schema_editor)
    last = sheets.filter(ledger=OuterRef("pk"), position=OuterRef("count") / SHEET_LENGTH)
    ledgers.filter(Exists(last)).update(tail=Subquery(last.values("numbers")))
    sheets.filter(position=F("ledger__count") / SHEET_LENGTH).delete()


def move_back(apps, schema_editor):
    ledgers, sheets = tables(apps, schema_editor)
    for pk, count, tail in ledgers.values_list("pk", "count", "tail"):
        if tail:
            sheets.create(ledger_id=pk, position=count // SHEET_LENGTH, numbers=tail)


class Migration(migrations.Migration):
    dependencies = [("progress", "0007_solve_retry")]

    operations = [
        migrations.AddField(
            model_name="ledger",
            name="tail",
            field=models.BinaryField(
                default=bytes, help_text="The numbers after its last full sheet."
            ),
        ),
        migrations.RunPython(move_tails, move_back),
    ]
