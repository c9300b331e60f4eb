"""Django spools a whole body to disk before any view runs, so one that is too large is refused here."""

import logging
import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from config.front.protocol import Application, Receive, Scope, Send, header, own_path, refuse
from config.problems import NO_ROOM, is_for_want_of_room
from sessions.commands.answers import TooLarge

logger = logging.getLogger(__name__)

MB = 1024 * 1024
LARGEST_BODY = 1 * MB
LARGEST_PROP = 10 * MB
LARGEST_IMPORT = 512 * MB
FORM_WRAPPING = 64 * 1024
"""So that a file of just the stated size still fits, with its form's other fields."""

_LARGER = {
    re.compile(r"(/api/v1)?/campaigns/[^/]+/props/.*"): LARGEST_PROP,
    re.compile(r"/api/v1/(campaigns|characters)/import|/import/"): LARGEST_IMPORT,
    re.compile(r"(/api/v1)?/campaigns/[^/]+/cases/import/?"): LARGEST_IMPORT,
}


def limit_at(path: str) -> int:
    return next((limit for pattern, limit in _LARGER.items() if pattern.fullmatch(path)), LARGEST_BODY)


def with_bounded_bodies(application: Application) -> Application:
    async def bound(scope: Scope, receive: Receive, send: Send) -> None:
        limit, received = limit_at(own_path(scope)), 0

        async def too_large() -> None:
            await refuse(scope, send, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, str(TooLarge(limit)))

        async def counted() -> Mapping[str, Any]:
            """A chunked body declares no length."""
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit + FORM_WRAPPING:
                return message
            await too_large()
            return {"type": "http.disconnect"}

        if int(header(scope, b"content-length") or 0) > limit + FORM_WRAPPING:
            await too_large()
            return
        try:
            await application(scope, counted, send)
        except OSError as error:
            if not is_for_want_of_room(error):
                raise
            logger.exception("An upload could not be kept")
            await refuse(scope, send, HTTPStatus.SERVICE_UNAVAILABLE, NO_ROOM)

    return bound
