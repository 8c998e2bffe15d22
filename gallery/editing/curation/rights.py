"""The Curators group."""

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connections

CURATORS = "Curators"

RIGHTS = {
    "puzzles.series": ("view", "change"),
    "puzzles.puzzle": ("add",),
    "puzzles.curation": ("view", "change"),
    "curation.draft": ("view", "add", "change", "delete"),
    "curation.collection": ("view", "add", "change", "delete"),
    "curation.report": ("view", "change"),
    "making.sharedpuzzle": ("view", "delete"),
    "admin.logentry": ("view",),
    "daily.daily": ("view", "add", "change", "delete"),
    "daily.dailyreport": ("view", "change"),
    "players.namereport": ("view", "change"),
}


def make_curators(using: str, **kwargs: object) -> None:
    """Give the group these rights. It keeps any others that a host has given it."""
    needed = {Group._meta.db_table, Permission._meta.db_table, "django_content_type"}
    if not needed <= set(connections[using].introspection.table_names()):
        return
    group, _ = Group.objects.using(using).get_or_create(name=CURATORS)
    for label, actions in RIGHTS.items():
        app, model = label.split(".")
        # Each app makes its permissions when its own turn comes, which may be after this one's.
        create_permissions(apps.get_app_config(app), verbosity=0, using=using)
        of_app = Permission.objects.using(using).filter(content_type__app_label=app)
        group.permissions.add(*of_app.filter(codename__in=[f"{one}_{model}" for one in actions]))
