"""The path replaces the collections that a first start made for each technique.

One that a curator has worked on is theirs, and stays.
"""

from typing import Any

from django.db import migrations
from django.db.models import Count

GROUPS = ("Minesweeper techniques", "Nonogram techniques")
LENGTH = 12


def drop_untouched(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(editor.connection.alias)

    history = rows("admin.LogEntry").filter(
        content_type__app_label="curation", content_type__model="collection"
    )
    edited = set(history.values_list("object_id", flat=True))
    awaited = set(rows("curation.Draft").values_list("collection", flat=True))
    made = rows("curation.Collection").filter(
        slug__in=rows("curation.Starter").values("slug"),
        slug__regex=r"^(minesweeper|nonogram)-",
        group__in=GROUPS,
        public=True,
    )
    for collection in made.annotate(length=Count("members")).filter(length__lte=LENGTH):
        if str(collection.pk) not in edited and collection.pk not in awaited:
            collection.delete()


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("curation", "0004_list_collections_on_their_own_page"),
    ]

    operations = [migrations.RunPython(drop_untouched, migrations.RunPython.noop)]
