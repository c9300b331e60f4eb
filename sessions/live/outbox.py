"""What waits to be sent to one socket. It belongs to the event loop."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from enum import IntEnum

MOST_QUEUED_FRAMES = 100


class HangUp(IntEnum):
    """WebSocket close codes."""

    FAULT = 1011
    STALLED = 1013
    SIGNED_OUT = 4401
    UNSEATED = 4404


class Outbox:
    def __init__(
        self, send: Callable[[str | HangUp], Awaitable[None]], when_empty: Callable[[], None]
    ) -> None:
        self.loop = asyncio.get_running_loop()
        self._send, self._when_empty = send, when_empty
        self._waiting: list[str | HangUp] = []
        self._sending: asyncio.Task[None] | None = None

    @property
    def is_empty(self) -> bool:
        return not self._waiting

    def post(self, message: str | HangUp) -> None:
        if self._waiting and isinstance(self._waiting[-1], HangUp):
            return
        if len(self._waiting) >= MOST_QUEUED_FRAMES:
            self._waiting, message = [], HangUp.STALLED  # It holds nobody up, and catches up when it is back.
        self._waiting.append(message)
        self._sending = self._sending or self.loop.create_task(self._send_all())

    async def _send_all(self) -> None:
        with suppress(OSError):  # The client has gone, and its consumer is about to hear so.
            while self._waiting:
                await self._send(self._waiting.pop(0))
            self._sending = None
            self._when_empty()


def post_all(mail: Sequence[tuple[Outbox, str | HangUp]]) -> None:
    """From the tables' thread, waking the event loop once."""

    def post() -> None:
        for outbox, message in mail:
            outbox.post(message)

    if mail:
        mail[0][0].loop.call_soon_threadsafe(post)
