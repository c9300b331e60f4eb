"""How a write is made known: at once within this process, and by the channel layer, if there is one, to others.

The layer may drop a message, so a ring carries no news: it only says where to look. No fault of the layer gets
past this module. Without it, other workers' tables are late and nothing more.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from typing import Any, cast

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings
from django.dispatch import receiver

from characters.ids import new_id
from sessions.commands.changes import campaign_changed

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 3
_WORKERS = "workers"
_THIS_PROCESS = new_id()


class Ring(StrEnum):
    NEWS = "news"
    ARRIVAL = "arrival"
    ROLL_CALL = "roll_call"
    SIGNED_OUT = "signed_out"
    """About a person. The others are about a campaign."""


listeners: list[Callable[[Ring, str], None]] = []
_broken = False
_server: asyncio.AbstractEventLoop | None = None


def is_broken() -> bool:
    return _broken


def ring(why: Ring, about: str) -> None:
    """From any thread."""
    _tell_listeners(why, about)
    _ring_other_workers(why, about)


@receiver(campaign_changed)
def _ring_for_news(campaign_id: str, by_its_owner: bool, **signal: Any) -> None:
    (_ring_other_workers if by_its_owner else ring)(Ring.NEWS, campaign_id)


def _ring_other_workers(why: Ring, about: str) -> None:
    """In a server this does not wait, so a slow layer holds up no command."""
    if _broken or not settings.CHANNEL_LAYERS:
        return
    message = {"type": why.value, "about": about, "from": _THIS_PROCESS}
    if _server and _server.is_running():
        asyncio.run_coroutine_threadsafe(_send(message), _server)
    else:
        async_to_sync(_send)(message)


def _tell_listeners(why: Ring, about: str) -> None:
    for hear in listeners:
        hear(why, about)


def _layer() -> BaseChannelLayer:
    return cast(BaseChannelLayer, get_channel_layer())


async def _send(message: dict[str, str]) -> None:
    with suppress(Exception):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await _layer().group_send(_WORKERS, message)


async def listen_to_other_workers() -> None:
    """Until the layer fails, which shows as silence: this process rings itself every second."""
    global _broken, _server
    if not settings.CHANNEL_LAYERS:
        return
    _server, channel = asyncio.get_running_loop(), None
    echoing = asyncio.create_task(_echo())
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            channel = await _layer().new_channel()
            await _layer().group_add(_WORKERS, channel)
        while True:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                message = await _layer().receive(channel)
            if _broken:
                logger.warning("Redis is answering again")
                _broken = False
            if message["from"] != _THIS_PROCESS and message["type"] != "echo":
                _tell_listeners(Ring(message["type"]), message["about"])
    except Exception as error:
        if not _broken:
            logger.warning("Redis is not answering (%s). Tables update once a second.", type(error).__name__)
        _broken = True
    finally:
        echoing.cancel()
        if channel:
            with suppress(Exception):
                await asyncio.wait_for(_layer().group_discard(_WORKERS, channel), _PATIENCE_SECONDS)


async def _echo() -> None:
    while True:
        await _send({"type": "echo", "from": _THIS_PROCESS})
        await asyncio.sleep(1)
