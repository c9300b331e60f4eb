"""What the page's socket and the API's stream have in common."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import Http404
from pydantic_core import to_json

from characters.plumbing import rates
from rules import Refusal
from sessions.commands.answers import NO_DATABASE, OUTAGES, json_object, refused
from sessions.live import bell, rooms
from sessions.live.credentials import Credential
from sessions.live.outbox import HangUp, Outbox
from sessions.live.readers import Reader

logger = logging.getLogger(__name__)


class TurnedAway(Exception):
    def __init__(self, status: HTTPStatus, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status


class TableConsumer(AsyncWebsocketConsumer, ABC):
    # The bell listens for the whole process. An alias that names no layer spares each socket a channel.
    channel_layer_alias = "none"

    reader: Reader | None = None
    _closed = False
    _room: rooms.Room

    @property
    def campaign_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["campaign_id"])

    async def dispatch(self, message: dict[str, Any]) -> None:
        try:
            # Channels would hop to a thread for every message, only to close old connections.
            await getattr(self, get_handler_name(message))(message)
        except TurnedAway as refusal:
            await self.turn_away(refusal.status, str(refusal))
        except OUTAGES:
            logger.exception("The database is out of use")
            await self.turn_away(HTTPStatus.SERVICE_UNAVAILABLE, NO_DATABASE)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._closed:
            return
        data = text_data or bytes_data or ""
        try:
            await rates.MESSAGES.wait(self.reader.seat_id if self.reader else str(id(self)))
            await self.heard(json_object(data, "Each message"), len(data))
        except Refusal as refusal:
            await self.send_json({"command": None} | refused(refusal))

    @abstractmethod
    async def heard(self, message: dict[str, Any], size: int) -> None: ...

    async def follow(self, identify: Callable[[], tuple[Reader, Credential | None]]) -> None:
        """One job checks the credential and takes the seat, so no revocation can fall between the two."""
        outbox = Outbox(self._send_or_hang_up, self._ask_for_more)

        def enter() -> None:
            try:
                reader, credential = identify()
                self._room = rooms.enter(self.campaign_id, reader, credential, outbox)
            except Http404:
                raise TurnedAway(HTTPStatus.NOT_FOUND, "You have no seat at this table.") from None
            except rates.TooFast as refusal:
                raise TurnedAway(HTTPStatus.TOO_MANY_REQUESTS, str(refusal)) from None
            self.reader = reader

        await rooms.run(enter)

    async def obey(self, reader: Reader, fields: dict[str, Any], size: int) -> None:
        await rooms.run(self._room.obey, reader, fields, size)

    async def send_json(self, message: dict[str, Any]) -> None:
        await self._send_or_hang_up(to_json(message).decode())

    async def turn_away(self, status: int, detail: str) -> None:
        await self.send_json({"status": status, "detail": detail})
        await self.close(4000 + status)

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        if not self._closed:
            self._closed = True
            await super().close(code, reason)

    async def _send_or_hang_up(self, message: str | HangUp) -> None:
        if isinstance(message, HangUp):
            await self.close(message.value)
        elif not self._closed:
            await self.send(message)

    def _ask_for_more(self) -> None:
        if self.reader and self.reader.behind:
            self._room.hear(bell.Ring.NEWS)

    def _leave(self) -> None:
        if self.reader:
            self._room.leave(self.reader)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Not in `disconnect`, which is skipped when a handler raises.
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._closed = True
            await rooms.run(self._leave)
