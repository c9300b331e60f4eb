"""Whatever changes a campaign, a seat, or a seated character's sheet or ledger moves the campaign's revision.

A live table is kept in memory for as long as that stands, so the database itself sees to it, with triggers. They are
taken off around migrations, because SQLite alters a table by making it again.
"""

from typing import Any

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

from sessions.models.campaigns import Seat

_RAISE = "UPDATE play_campaign SET revision = revision + 1 WHERE id IN ({})"
_SEATED_AT = "SELECT campaign_id FROM play_seat WHERE character_id = {}"
_VISITING = (
    "SELECT id FROM play_campaign WHERE id IN (SELECT campaign_id FROM play_seat "
    "WHERE character_id IN (SELECT id FROM characters_character WHERE companion_id = {}))"
)
_NEVER_BACK = "UPDATE play_campaign SET revision = OLD.revision + 1 WHERE id = OLD.id"


def _triggers(vendor: str) -> list[tuple[str, str, str, str]]:
    """Each an event, its table, a condition and its statements."""

    def wherever(character: str) -> str:
        # Two tables that awarded one companion at once would each wait for the other's lock.
        visiting = _VISITING + (" FOR NO KEY UPDATE SKIP LOCKED" if vendor == "postgresql" else "")
        return "; ".join(_RAISE.format(tables.format(character)) for tables in (_SEATED_AT, visiting))

    # How far someone has read is theirs alone, and changes all the time.
    seat = ", ".join(field.attname for field in Seat._meta.concrete_fields if field.name != "read_position")
    return [
        ("UPDATE", "play_campaign", "NEW.revision <= OLD.revision", _NEVER_BACK),
        ("INSERT", "play_seat", "TRUE", _RAISE.format("NEW.campaign_id")),
        (f"UPDATE OF {seat}", "play_seat", "TRUE", _RAISE.format("OLD.campaign_id, NEW.campaign_id")),
        ("DELETE", "play_seat", "TRUE", _RAISE.format("OLD.campaign_id")),
        ("UPDATE", "characters_character", "TRUE", wherever("NEW.id")),
        *(
            (event, "characters_ledgerline", "TRUE", wherever(f"{row}.character_id"))
            for event, row in (("INSERT", "NEW"), ("UPDATE", "NEW"), ("DELETE", "OLD"))
        ),
    ]


def _name(event: str, table: str) -> str:
    return f"revise_on_{event.split()[0].lower()}_{table}"


def remove_triggers(using: str, **signal: Any) -> None:
    connection = connections[using]
    drop = (
        "DROP TRIGGER IF EXISTS {}" if connection.vendor == "sqlite" else "DROP FUNCTION IF EXISTS {} CASCADE"
    )
    _execute(
        connection, [drop.format(_name(event, table)) for event, table, *_ in _triggers(connection.vendor)]
    )


def install_triggers(using: str, **signal: Any) -> None:
    connection = connections[using]
    remove_triggers(using)
    if Seat._meta.db_table not in connection.introspection.table_names():
        return
    for event, table, condition, statement in _triggers(connection.vendor):
        name = _name(event, table)
        trigger = f"CREATE TRIGGER {name} AFTER {event} ON {table} FOR EACH ROW WHEN ({condition})"
        body = f"BEGIN {statement}; RETURN NULL; END"
        function = f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $${body}$$"
        on_postgres = [function, f"{trigger} EXECUTE FUNCTION {name}()"]
        _execute(
            connection,
            [f"{trigger} BEGIN {statement}; END"] if connection.vendor == "sqlite" else on_postgres,
        )


def _execute(connection: BaseDatabaseWrapper, statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
