"""Heavy work, kept from play: each job has a process of its own, at low priority and within a stated memory.

A thread would share the interpreter's lock with every table, and would never give its memory back.
"""

import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from subprocess import PIPE, CalledProcessError, Popen
from threading import Condition, Thread
from typing import Any, TypeVar, cast

from django.db import connection

from characters.plumbing import heavy_job
from characters.plumbing.rates import TooFast
from rules import Refusal

MEGABYTES = 380
"""For all of a worker's jobs together."""
MOST_JOBS = 10
MOST_JOBS_FOR_ONE = 6
LONGEST_WAIT_SECONDS = 120

ResultT = TypeVar("ResultT")


class TooHeavy(Refusal):
    """The job passed its memory or its time, and was stopped."""


def run(
    work: Callable[[], ResultT],
    owner: str,
    *,
    megabytes: int = MEGABYTES // 2,
    seconds: int = 120,
    with_django: bool = True,
) -> ResultT:
    """Waits for `work`, and returns or raises what it does. It is pickled, as a `partial` of a function can be.

    `owner` is the campaign or address that asks. It runs one job at a time, so it can't keep the others out.
    """
    alone = partial(heavy_job.only, work)
    (result,) = stream(alone, owner, megabytes=megabytes, seconds=seconds, with_django=with_django)
    return cast(ResultT, result)


def stream(
    work: Callable[[], Iterable[ResultT]],
    owner: str,
    *,
    megabytes: int = MEGABYTES // 3,
    seconds: int = 900,
    with_django: bool = True,
) -> Iterator[ResultT]:
    """As `run`, for pieces that are made as they are read. It has started, or been refused, when this returns."""
    if connection.in_atomic_block:  # Another process would not see this transaction.
        return iter(work())
    setting = heavy_job.Setting(
        sys.path, megabytes, seconds, connection.settings_dict if with_django else None
    )
    with ExitStack() as held:
        held.enter_context(_queue.turn(_Job(owner, megabytes)))
        process = Popen([sys.executable, "-P", heavy_job.__file__], stdin=PIPE, stdout=PIPE)
        held.callback(process.wait)
        assert process.stdin
        with suppress(BrokenPipeError), process.stdin:  # If it has stopped, its status says why.
            pickle.dump(tuple(setting), process.stdin)
            pickle.dump(work, process.stdin)
        # Its turn ends with its process, whatever becomes of its reader.
        Thread(target=held.pop_all().close, daemon=True).start()
    return _pieces(process, setting)


def _pieces(process: Popen[bytes], setting: heavy_job.Setting) -> Iterator[Any]:
    assert process.stdout
    with process.stdout:
        while True:
            try:
                piece, failure = pickle.load(process.stdout)
            except (EOFError, pickle.UnpicklingError):
                break
            if failure:
                kind, arguments, attributes = failure
                error = kind.__new__(
                    kind
                )  # Its `__init__` may take other arguments than those that it keeps.
                error.args, error.__dict__ = arguments, attributes
                raise error
            yield piece
    match process.wait():
        case heavy_job.OUT_OF_MEMORY:
            raise TooHeavy(f"That takes more than {setting.megabytes} MB of memory, which is the limit.")
        case heavy_job.OUT_OF_TIME:
            raise TooHeavy(f"That takes more than {setting.seconds} seconds, which is the limit.")
        case status if status:
            raise CalledProcessError(status, process.args)


@dataclass(eq=False)
class _Job:
    owner: str
    megabytes: int
    running: bool = False


class _Queue:
    def __init__(self) -> None:
        self._jobs: list[_Job] = []
        self._changed = Condition()

    @contextmanager
    def turn(self, job: _Job) -> Iterator[None]:
        busy = TooFast("The server is busy with other images, files and recaps. Try again in a minute.")
        with self._changed:
            if (
                len(self._jobs) >= MOST_JOBS
                or sum(each.owner == job.owner for each in self._jobs) >= MOST_JOBS_FOR_ONE
            ):
                raise busy
            self._jobs.append(job)
        try:
            with self._changed:
                if not self._changed.wait_for(lambda: self._may_start(job), LONGEST_WAIT_SECONDS):
                    raise busy
                job.running = True
                self._changed.notify_all()
            yield
        finally:
            with self._changed:
                self._jobs.remove(job)
                self._changed.notify_all()

    def _may_start(self, job: _Job) -> bool:
        """In the order of asking, passing over those whose owner has one running."""
        running = {each.owner: each.megabytes for each in self._jobs if each.running}
        first = next((each for each in self._jobs if each.owner not in running), None)
        return job is first and sum(running.values()) + job.megabytes <= MEGABYTES


_queue = _Queue()
