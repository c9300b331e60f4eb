"""Which migrations the data has had, and changing that safely."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migration = tuple[str, str]

_HISTORY = "django_migrations"


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def known() -> set[Migration]:
    found = MigrationLoader(None).disk_migrations
    return set(found).union(*(migration.replaces for migration in found.values()))


def refuse_if_newer(migrations: Iterable[Migration], what: str) -> None:
    if unknown := set(migrations) - known():
        raise CommandError(
            f"{what} comes from a newer Pulsetable (it has had the migration {'.'.join(min(unknown))}). "
            "Nothing has been changed. Upgrade Pulsetable to open it."
        )


def tables() -> list[str]:
    """Found by name, so a newer version's tables count too, and another program's do not."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    names = connection.introspection.table_names()
    return [name for name in names if name.startswith(prefixes) and name != _HISTORY]


def holds_data() -> bool:
    """Django fills some tables of its own in an install that nobody has used."""
    with connection.cursor() as cursor:
        for table in tables():
            if not table.startswith(("django_", "auth_")):
                cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
                if cursor.fetchone():
                    return True
    return False


@contextmanager
def all_or_nothing() -> Iterator[None]:
    # SQLite alters tables only with its foreign keys off, and can't turn them off inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield
        connection.check_constraints()


def migrate() -> None:
    call_command("migrate", verbosity=0, skip_checks=True)


def start_again_at(migrations: Iterable[Migration]) -> dict[str, type[Model]]:
    """Replace every table with an empty one, as it was after these migrations. Returns each table's model."""
    with connection.schema_editor() as editor:
        for table in {*tables(), _HISTORY} & set(connection.introspection.table_names()):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    wanted = {step for target in migrations if target in graph.nodes for step in graph.forwards_plan(target)}
    plan = executor.migration_plan(graph.leaf_nodes(), clean_start=True)
    state = executor.migrate(None, [step for step in plan if (step[0].app_label, step[0].name) in wanted])
    connection.check_constraints()  # On PostgreSQL this also defers those that a migration made immediate.
    return {model._meta.db_table: model for model in state.apps.get_models(include_auto_created=True)}


def refuse_unless_served() -> None:
    if applied() != known():
        raise CommandError(
            "This version has not served that data. Check --data, or run `pulsetable serve` first."
        )
