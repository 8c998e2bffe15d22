"""Work out what each player has shown from what their rating already holds."""

from django.db import migrations

PREFIX = "technique="


def fill(apps, schema_editor):
    ratings = apps.get_model("ratings.Rating").objects.using(schema_editor.connection.alias)
    for pk, value, skills in list(ratings.values_list("pk", "value", "skills")):
        grasp = {
            topic.removeprefix(PREFIX): max(-3, min(3, met - 2 * missed))
            for topic, (met, missed) in skills.items()
            if topic.startswith(PREFIX)
        }
        # The difficulty that such a rating used to be offered.
        hardest = max(0, min(100, round((value - 191 - 1100) / 15)))
        ratings.filter(pk=pk).update(grasp=grasp, hardest=hardest)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0002_what_was_shown")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
