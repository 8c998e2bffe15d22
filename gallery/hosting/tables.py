"""Copying the site's tables between databases of any kind, and telling them from others' tables.

`dumpdata` and `loaddata` would not do. They know only this release's models, cut times to
milliseconds, and save each row by itself, with its signals.
"""

from django.apps import apps
from django.apps.registry import Apps
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import InternalError, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from solver.core.limits import Refusal
from solver.runtime.batches import batched

ROWS_AT_ONCE = 2000


def last_migrations(alias: str) -> list[tuple[str, str]]:
    """The migrations at which a database stands. Raises Refusal if it is ahead of this release."""
    loader = MigrationLoader(connections[alias])
    applied = {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}
    if unknown := applied - loader.disk_migrations.keys():
        raise Refusal(f"the data is from a later release: it has {'.'.join(min(unknown))}")
    nodes = loader.graph.node_map
    return sorted(applied - {parent.key for key in applied for parent in nodes[key].parents})


def copy_tables(source: str, target: str) -> None:
    """Give a database that has none of our tables those of another, with every row and id."""
    database = connections[target]
    stored = _stored_models(MigrationExecutor(database).migrate(last_migrations(source)).apps)
    tables = [model._meta.db_table for model in stored]
    with transaction.atomic(target), database.cursor() as cursor:
        # Migrations add rows, and a table cannot be emptied while their checks are pending.
        database.check_constraints()
        database.ops.execute_sql_flush(database.ops.sql_flush(no_style(), tables))
        for model in stored:
            # These are the migrations' own copies of the models, so no real field is changed.
            for field in model._meta.fields:
                if isinstance(field, models.DateField):
                    field.auto_now = field.auto_now_add = False
            rows = model._base_manager.using(source).order_by().iterator(ROWS_AT_ONCE)
            for batch in batched(rows, ROWS_AT_ONCE):
                model._base_manager.using(target).bulk_create(batch)
        for statement in database.ops.sequence_reset_sql(no_style(), stored):
            cursor.execute(statement)


def drop_our_tables() -> None:
    """Empty PostgreSQL of what any release made. Raises Refusal if that would harm others."""
    if tables := _our_tables():
        try:
            with connection.cursor() as cursor:
                cursor.execute(f"DROP TABLE {', '.join(map(connection.ops.quote_name, tables))}")
        except InternalError as error:
            dependant = str(error).partition("DETAIL:")[2].strip().partition("\n")[0]
            raise Refusal(f"{dependant}: remove it, or restore into an empty database") from error
    ContentType.objects.clear_cache()


def _our_tables() -> set[str]:
    present = set(connection.introspection.table_names())
    labels = {app.label for app in apps.get_app_configs()}
    ours = {model._meta.db_table for model in _stored_models(apps)}
    ours |= {"django_migrations", "gallery_cache"}
    if ContentType._meta.db_table in present:
        # An earlier or a later release has models that this one lacks.
        known = ContentType.objects.filter(app_label__in=labels).values_list("app_label", "model")
        ours |= {f"{label}_{model}" for label, model in known}
    migrated = {label for label, _ in MigrationRecorder(connection).applied_migrations()}
    is_foothold = "puzzles" in migrated or "puzzles_series" in present
    if migrated - labels or (ours & present and not is_foothold):
        shared = min(ours & present)
        raise Refusal(f"another program uses the table {shared}: restore into an empty database")
    return ours & present


def _stored_models(registry: Apps) -> list[type[models.Model]]:
    every = registry.get_models(include_auto_created=True)
    return [model for model in every if model._meta.managed and not model._meta.proxy]
