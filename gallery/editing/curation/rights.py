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
    """Give the group exactly these rights, whatever it had."""
    needed = {Group._meta.db_table, Permission._meta.db_table, "django_content_type"}
    if not needed <= set(connections[using].introspection.table_names()):
        return
    # Each app makes its permissions when its own turn comes, which may be after this one's.
    labels = {key.partition(".")[0] for key in RIGHTS}
    for config in apps.get_app_configs():
        if config.label in labels:
            create_permissions(config, verbosity=0, using=using)
    permissions = Permission.objects.using(using).select_related("content_type")
    group, _ = Group.objects.using(using).get_or_create(name=CURATORS)
    group.permissions.set(permission for permission in permissions if _is_granted(permission))


def _is_granted(permission: Permission) -> bool:
    app, model = permission.content_type.natural_key()
    actions = RIGHTS.get(f"{app}.{model}", ())
    return any(permission.codename == f"{action}_{model}" for action in actions)
