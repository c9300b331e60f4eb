"""Telling a session costs in step with its length. However many ask, play must not wait for it."""

from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import Concatenate, ParamSpec, TypeVar

from characters.plumbing import heavy
from sessions.chronicle.chronicle import Chronicle

# Threads that compute all take turns with the one that rolls, so six at once would slow it six times as much.
_one_at_a_time = Lock()

Rest = ParamSpec("Rest")
ResultT = TypeVar("ResultT")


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
    with _one_at_a_time:
        return work()
