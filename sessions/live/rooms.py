"""Every live table of this process, each in a room with its sockets.

All of it belongs to one thread, which does one job at a time, in order. So a command is saved, drawn and handed to its
sockets in one hop from the event loop, and nothing here needs a lock.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from django.conf import settings
from django.db import close_old_connections
from django.urls import set_script_prefix
from pydantic_core import to_json

from characters.plumbing import rates
from sessions.commands.answers import answer
from sessions.live import bell, credentials, presence
from sessions.live.credentials import Credential
from sessions.live.live_table import LiveTable
from sessions.live.outbox import HangUp, Outbox, post_all
from sessions.live.readers import Reader

logger = logging.getLogger(__name__)

MOST_SOCKETS_PER_SEAT = 20
_CHECKED_AT_ONCE = 256

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_thread = ThreadPoolExecutor(1, "tables", lambda: set_script_prefix(settings.FORCE_SCRIPT_NAME or "/"))
_rooms: dict[str, "Room"] = {}


def run(
    job: Callable[Arguments, Result], *arguments: Arguments.args, **named: Arguments.kwargs
) -> "asyncio.Future[Result]":
    """From the event loop: do a job on the tables' thread."""
    return asyncio.wrap_future(_thread.submit(_tidily, lambda: job(*arguments, **named)))


def _tidily(job: Callable[[], Result]) -> Result:
    try:
        return job()
    finally:
        close_old_connections()


def enter(campaign_id: str, reader: Reader, credential: Credential | None, outbox: Outbox) -> "Room":
    room = _rooms.get(campaign_id) or Room(campaign_id)
    room.admit(reader, credential, outbox)
    _rooms[campaign_id] = room
    room.hear(bell.Ring.NEWS)
    presence.arrive(campaign_id, reader.seat_id)
    return room


class Room:
    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id
        self.credentials: dict[Reader, Credential] = {}
        self._outboxes: dict[Reader, Outbox] = {}
        self._table = LiveTable(campaign_id)
        self._heard: deque[bell.Ring] = deque()

    def admit(self, reader: Reader, credential: Credential | None, outbox: Outbox) -> None:
        if settings.RATE_LIMITS and self._sockets_of(reader.seat_id) >= MOST_SOCKETS_PER_SEAT:
            raise rates.TooFast(f"One seat can have {MOST_SOCKETS_PER_SEAT} sockets open. Close one first.")
        self._outboxes[reader] = outbox
        if credential:
            self.credentials[reader] = credential
        post_all([(outbox, '{"ready":true}')])

    def leave(self, reader: Reader, code: HangUp | None = None) -> None:
        if (outbox := self._outboxes.pop(reader, None)) is None:
            return
        self.credentials.pop(reader, None)
        if code:
            post_all([(outbox, code)])
        if not self._outboxes:
            del _rooms[self.campaign_id]
        if not self._sockets_of(reader.seat_id):
            presence.leave(self.campaign_id, reader.seat_id)

    def obey(self, reader: Reader, fields: Mapping[str, Any], size: int) -> None:
        if outbox := self._outboxes.get(reader):
            reply = answer(self.campaign_id, reader.seat_id, fields, size, self._table.submit)
            self._deliver((outbox, to_json(reply).decode()))

    def hear(self, why: bell.Ring) -> None:
        """From any thread. Rings that wait together are answered together."""
        self._heard.append(why)
        _thread.submit(_tidily, self.answer_the_bell)

    def answer_the_bell(self, *also: bell.Ring) -> None:
        heard = {*also, *(self._heard.popleft() for _ in range(len(self._heard)))}
        if bell.Ring.ROLL_CALL in heard:
            presence.arrive(self.campaign_id, *{reader.seat_id for reader in self._outboxes})
        if heard - {bell.Ring.NEWS}:
            self._table.recount_who_is_here()
        if heard and self._outboxes:
            self._deliver()

    def _deliver(self, *first: tuple[Outbox, str]) -> None:
        # A reader with a long way to catch up goes at its socket's pace.
        readers = [each for each, outbox in self._outboxes.items() if not each.behind or outbox.is_empty]
        try:
            frames, gone = self._table.frames_for(readers)
            code = HangUp.UNSEATED
        except Exception:
            # Every client knows how to reconnect and catch up, so that is the one way to recover.
            logger.exception("The table of campaign %s could not be drawn", self.campaign_id)
            frames, gone, code = {}, list(self._outboxes), HangUp.FAULT
        post_all([*first, *((self._outboxes[reader], frame) for reader, frame in frames.items())])
        for reader in gone:
            self.leave(reader, code)

    def _sockets_of(self, seat_id: str) -> int:
        return sum(reader.seat_id == seat_id for reader in self._outboxes)


def _hear(why: bell.Ring, about: str) -> None:
    if why is bell.Ring.SIGNED_OUT:
        if _rooms:
            _thread.submit(_tidily, lambda: _hang_up_on_the_revoked(_sockets(of_person=about)))
    elif room := _rooms.get(about):
        room.hear(why)


bell.listeners.append(_hear)


def _sockets(of_person: str | None = None) -> list[tuple[Room, Reader, Credential]]:
    return [
        (room, reader, credential)
        for room in _rooms.values()
        for reader, credential in room.credentials.items()
        if of_person in (None, credential.person_id)
    ]


def _hang_up_on_the_revoked(sockets: list[tuple[Room, Reader, Credential]]) -> None:
    revoked = credentials.revoked([credential for _, _, credential in sockets])
    for room, reader, credential in sockets:
        if credential in revoked:
            room.leave(reader, HangUp.SIGNED_OUT)


# These stand behind the bell. Each goes a little at a time, so that no roll waits long behind it.


async def sweep_for_the_signed_out() -> None:
    sockets = await run(_sockets)
    for start in range(0, len(sockets), _CHECKED_AT_ONCE):
        await run(_hang_up_on_the_revoked, sockets[start : start + _CHECKED_AT_ONCE])


async def call_the_roll() -> None:
    """Delivers what a lost ring did not, and renews everybody's presence."""
    for room in list(_rooms.values()):
        await run(room.answer_the_bell, bell.Ring.ROLL_CALL)


async def cover_for_a_broken_bell() -> None:
    if bell.is_broken():
        await call_the_roll()
        await sweep_for_the_signed_out()
