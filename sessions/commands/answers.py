"""How a refusal, or a command's fate, is put to a client."""

import logging
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any

from django.db import InterfaceError, OperationalError
from pydantic_core import from_json

from characters.plumbing import rates
from characters.sheets.notes import NoteConflict
from rules import NotYourRole, Refusal
from sessions.commands.submit import CommandConflict, submit
from sessions.commands.table import NotSeated
from sessions.models import Command

logger = logging.getLogger(__name__)

LARGEST_COMMAND = 64 * 1024
DEEPEST_JSON = 32

OUTAGES = (OperationalError, InterfaceError)
"""The database is away, or its disk is full. That passes, so the same command is worth sending again."""
NO_DATABASE = "The server can't use its database just now. Nothing that was saved is lost. Try again shortly."
# Not "it has not happened": a database may go down between committing and saying so.
NOT_CONFIRMED = (
    "The server can't save just now. Send the command again with the same id, and it happens once."
)
FAULT = "Something went wrong on the server, so that has not happened."


class TooLarge(Refusal):
    def __init__(self, limit: int) -> None:
        size = f"{limit // 1024} KB" if limit % 1024**2 else f"{limit // 1024**2} MB"
        super().__init__(f"That is too large to send: the limit is {size}.")


def json_object(data: str | bytes, what: str) -> dict[str, Any]:
    too_deep = Refusal(f"{what} is nested too deeply: the limit is {DEEPEST_JSON} levels.")
    try:
        value = from_json(data, allow_inf_nan=False)
    except ValueError as error:
        raise (
            too_deep if "recursion limit" in str(error) else Refusal(f"{what} is not valid JSON: {error}.")
        ) from None
    if not isinstance(value, dict):
        raise Refusal(f"{what} must be one JSON object.")
    level: list[Any] = [value]
    for _ in range(DEEPEST_JSON):
        members = (member for each in level for member in (each.values() if isinstance(each, dict) else each))
        if not (level := [member for member in members if isinstance(member, dict | list)]):
            return value
    raise too_deep


_STATUSES = {
    NotYourRole: HTTPStatus.FORBIDDEN,
    NotSeated: HTTPStatus.NOT_FOUND,
    CommandConflict: HTTPStatus.CONFLICT,
    NoteConflict: HTTPStatus.CONFLICT,
    TooLarge: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    rates.TooFast: HTTPStatus.TOO_MANY_REQUESTS,
}


def status_of(refusal: Refusal) -> int:
    return _STATUSES.get(type(refusal), HTTPStatus.UNPROCESSABLE_ENTITY).value


def refused(refusal: Refusal) -> dict[str, Any]:
    return {"status": status_of(refusal), "detail": str(refusal), "field": refusal.field}


def answer(
    campaign_id: str,
    seat_id: str,
    fields: Mapping[str, Any],
    size: int,
    submit: Callable[[str, str, Mapping[str, Any]], Command] = submit,
) -> dict[str, Any]:
    """Submit a command, and say how it went. Its entries reach the sender as they reach everyone."""
    named = {"command": fields["id"][:40] if isinstance(fields.get("id"), str) else None}
    try:
        rates.COMMANDS.count(seat_id)
        if size > LARGEST_COMMAND:
            raise TooLarge(LARGEST_COMMAND)
        submit(campaign_id, seat_id, fields)
    except Refusal as refusal:
        return named | refused(refusal)
    except OUTAGES:
        logger.exception("A command could not be saved")
        return named | {"status": HTTPStatus.SERVICE_UNAVAILABLE.value, "detail": NOT_CONFIRMED}
    except Exception:
        # Left unanswered, it would be sent again for ever, and hold up every command behind it.
        logger.exception("A command failed in campaign %s", campaign_id)
        return named | {"status": HTTPStatus.INTERNAL_SERVER_ERROR.value, "detail": FAULT}
    return named | {"status": HTTPStatus.OK.value}
