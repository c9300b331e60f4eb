"""Telling a session costs in step with its length. However many ask, play must not wait for it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Lock
from typing import Concatenate, ParamSpec, TypeVar

from characters.plumbing import heavy
from sessions.chronicle.chronicle import Chronicle

_FREE_SECONDS = 0.03

Rest = ParamSpec("Rest")
ResultT = TypeVar("ResultT")


class _Turns:
    """A thread that computes slows the one that rolls. So they go one at a time, and rest after long work."""

    def __init__(self) -> None:
        self._lock, self._rested_at = Lock(), 0.0

    @contextmanager
    def one(self) -> Iterator[None]:
        with self._lock:
            time.sleep(max(0, self._rested_at - time.monotonic()))
            began = time.thread_time()
            yield
            self._rested_at = time.monotonic() + 3 * (time.thread_time() - began - _FREE_SECONDS)


_turns = _Turns()


def apart_from_play(
    tell: Callable[Concatenate[Chronicle, str, Rest], ResultT],
    chronicle: Chronicle,
    part_id: str,
    *args: Rest.args,
    **kwargs: Rest.kwargs,
) -> ResultT:
    """Calls `tell` for a session or a chapter: here if it is short, and otherwise as a heavy job."""
    work = partial(tell, chronicle, part_id, *args, **kwargs)
    if chronicle.is_long(chronicle.part(part_id).span):
        return heavy.run(work, owner=chronicle.campaign.id)
    with _turns.one():
        return work()
