"""What each server process does in the background."""

import asyncio
import logging
import multiprocessing
import signal
from collections.abc import Awaitable, Callable

from config.front.protocol import Receive, Scope, Send
from sessions.campaigns import housekeeping
from sessions.chronicle.discord import posting
from sessions.live import bell, rooms
from sessions.notifications import notifying

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 2

Job = Callable[[], Awaitable[None]]


async def stop_if_orphaned() -> None:
    """A worker that outlived its supervisor would hold the port against the next start."""
    supervisor = multiprocessing.parent_process()
    if supervisor and not supervisor.is_alive():
        signal.raise_signal(signal.SIGTERM)


# Each job is one round of work, and the seconds to rest before the next. Every worker runs every job.
JOBS: dict[Job, float] = {
    bell.listen_to_other_workers: 1,
    rooms.cover_for_a_broken_bell: 1,
    rooms.sweep_for_the_signed_out: 5,
    rooms.call_the_roll: 10,
    housekeeping.tidy_if_due: 600,
    posting.post_what_is_due: 1,
    notifying.notify_who_is_due: 2,
    stop_if_orphaned: 1,
}


async def lifespan(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    tasks = [asyncio.create_task(_repeat(job, rest)) for job, rest in JOBS.items()]
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for task in tasks:
        task.cancel()
    # Not for ever: a library may swallow the cancellation, and the server would never stop.
    await asyncio.wait(tasks, timeout=_PATIENCE_SECONDS)
    await send({"type": "lifespan.shutdown.complete"})


async def _repeat(job: Job, rest: float) -> None:
    while True:
        try:
            await job()
        except Exception:
            logger.exception("The background job %s failed", job.__name__)
        await asyncio.sleep(rest)
