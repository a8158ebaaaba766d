"""Precompiled SQL for the few queries that every move and every start make.

Django builds a query's SQL afresh each time, which costs several times as much as running it. This
uses the ORM compiler's private API, so look here first when upgrading Django.
"""

from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """A precompiled `rows.filter(field=value, ...).first()`. The fields must be a unique key."""

    def __init__(self, rows: QuerySet[M], *fields: str) -> None:
        for field in fields:  # A single `filter` call would sort the fields.
            rows = rows.filter(**{field: 1})
        self._model, self._query = rows.model, rows.query

    def __call__(self, *values: str | int) -> M | None:
        sql, converters, names, populators = self._compiled
        connection = connections[DEFAULT_DB_ALIAS]
        with _cursor_on(connection) as cursor:
            cursor.execute(sql, values)
            if not (row := list(cursor.fetchone() or ())):
                return None
        for place, (functions, expression) in converters.items():
            for convert in functions:
                row[place] = convert(row[place], expression, connection)
        found = self._model.from_db(DEFAULT_DB_ALIAS, names, row[: len(names)])
        for populator in populators:
            populator.populate(row, found)
        return found

    @cached_property
    def _compiled(self) -> tuple[str, Any, list[str], Any]:
        compiler = self._query.chain().get_compiler(DEFAULT_DB_ALIAS)
        sql, _parameters = compiler.as_sql()
        columns, about = [column for column, _sql, _alias in compiler.select], compiler.klass_info
        names = [columns[place].target.attname for place in about["select_fields"]]
        populators = get_related_populators(about, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]
        return sql, compiler.get_converters(columns), names, populators


def update_if_unchanged(row: Model, guard: str, changes: Mapping[str, object]) -> bool:
    """Stores the changes and returns True, unless the stored `guard` differs from `row`'s."""
    sql, fields = _update_of(type(row), guard, *changes)
    connection = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(changes[field.name], connection) for field in fields]
    with _cursor_on(connection) as cursor:
        cursor.execute(sql, [*values, row.pk, getattr(row, guard)])
        return bool(cursor.rowcount)


@cache
def _update_of(model: type[Model], guard: str, *names: str) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    where = f'"{model._meta.pk.column}" = %s AND "{guard}" = %s'
    return f'UPDATE "{model._meta.db_table}" SET {settings} WHERE {where}', fields


def _cursor_on(connection: BaseDatabaseWrapper) -> CursorWrapper:
    """Returns a cursor that prepares statements on PostgreSQL, where planning is the main cost."""
    wrapper = connection.cursor()
    if connection.vendor == "postgresql":
        from django.db.backends.postgresql.base import ServerBindingCursor

        wrapper.cursor = ServerBindingCursor(connection.connection)  # type: ignore[call-arg]
    return wrapper
