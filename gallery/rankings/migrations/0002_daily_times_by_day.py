"""Drop the best daily times of a week and of all time, which compared different boards.

Each was a copy of one day's time, and that stays.
"""

from django.db import migrations


def drop_copies(apps, schema_editor):
    times = apps.get_model("rankings", "BestTime").objects.using(schema_editor.connection.alias)
    times.filter(course__startswith="daily/").exclude(span="today").delete()


class Migration(migrations.Migration):
    dependencies = [("rankings", "0001_initial")]

    operations = [migrations.RunPython(drop_copies, migrations.RunPython.noop)]
