"""The few statements that every roll makes, as plain SQL: building them through the ORM costs more than running them."""

from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model


class Head(NamedTuple):
    revision: int
    end: int
    """The position of the last entry."""


def _run(sql: str, *values: object) -> tuple[Any, ...] | None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, values)  # type: ignore[arg-type]
        return cursor.fetchone() if cursor.description else (cursor.rowcount,)


def head_of(campaign_id: str) -> Head | None:
    """Both at one instant. None once the campaign is deleted."""
    end = "SELECT COALESCE(MAX(position), 0) FROM play_entry WHERE campaign_id = %s"
    row = _run(f"SELECT revision, ({end}) FROM play_campaign WHERE id = %s", campaign_id, campaign_id)
    return Head(*row) if row else None


def lock(campaign_id: str, at_revision: int | None = None) -> bool:
    """Raises the revision, if it is the one expected. An update, because SQLite has no `FOR UPDATE`."""
    sql = (
        "UPDATE play_campaign SET revision = revision + 1 WHERE id = %s AND revision = COALESCE(%s, revision)"
    )
    return _run(sql, campaign_id, at_revision) == (1,)


def revision_of(campaign_id: str) -> int:
    (revision,) = _run("SELECT revision FROM play_campaign WHERE id = %s", campaign_id) or ()
    return int(revision)


def action_of(campaign_id: str, key: UUID) -> str | None:
    """Of the command with this key, if there has been one."""
    row = _run("SELECT action FROM play_command WHERE campaign_id = %s AND key = %s", campaign_id, key.hex)
    return row[0] if row else None


def insert(row: Model) -> None:
    """As `row.save(force_insert=True)`, for a model whose key the database counts out."""
    connection, fields = connections[DEFAULT_DB_ALIAS], _fields(type(row))
    returning = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        cursor.execute(_insertion(type(row), returning), _values(row, fields))
        row.pk = cursor.fetchone()[0] if returning else cursor.lastrowid
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, *names: str) -> None:
    """As `row.save(update_fields=names)`."""
    fields = _fields(type(row), *names)
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    _run(f"UPDATE {row._meta.db_table} SET {assignments} WHERE id = %s", *_values(row, fields), row.pk)


@cache
def _insertion(model: type[Model], returning: bool) -> str:
    fields, meta = _fields(model), model._meta
    columns, blanks = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {meta.db_table} ({columns}) VALUES ({blanks})"
    return f'{sql} RETURNING "{meta.pk.column}"' if returning else sql


@cache
def _fields(model: type[Model], *names: str) -> list["Field[Any, Any]"]:
    """Those named or, with no names, all that the database does not fill itself."""
    return [
        each
        for each in model._meta.concrete_fields
        if (each.name in names if names else not each.primary_key)
    ]


def _values(row: Model, fields: list["Field[Any, Any]"]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
