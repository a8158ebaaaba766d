"""Opening the database, and bringing it up to date."""

from typing import Any

from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from puzzlehall.hall import home
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal


def configuration() -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": home.database_file(),
        "CONN_MAX_AGE": None,
        # With SQLite's defaults, concurrent writers fail instead of waiting their turn.
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def migrate() -> None:
    """Applies what is pending. The caller keeps other processes from doing so at the same time."""
    try:
        executor = MigrationExecutor(connection)
        graph = executor.loader.graph
        if set(executor.loader.applied_migrations) - set(graph.nodes):
            raise Refusal("newer", _("This hall's data is from a newer Puzzlehall: upgrade first."))
        if executor.migration_plan(graph.leaf_nodes()):
            executor.migrate(graph.leaf_nodes())
    except DatabaseError as error:
        raise home.unusable(f"{home.database_file().name}: {error}") from None


def ping() -> None:
    """Raises a DatabaseError unless the database can be read."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
