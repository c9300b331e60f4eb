"""The process that `heavy` starts. It imports next to nothing until it has stepped back."""

import os
import pickle
import signal
import sys
import time
import traceback
from collections.abc import Callable
from threading import Thread
from typing import Any, BinaryIO, NamedTuple

import psutil

OUT_OF_MEMORY, OUT_OF_TIME, ABANDONED = 70, 71, 72
LONGEST_UNREAD_SECONDS = 30

_unread_since: list[float] = []


class Setting(NamedTuple):
    path: list[str]
    megabytes: int
    seconds: int
    database: dict[str, Any] | None


def only(work: Callable[[], Any]) -> list[Any]:
    return [work()]


def _watch(setting: Setting) -> None:
    """Windows and macOS have no limit on memory that the system would hold a process to."""
    process, deadline = psutil.Process(), time.monotonic() + setting.seconds
    parent = process.parent()
    while time.monotonic() < deadline:
        if process.memory_info().rss > setting.megabytes * 2**20:
            os._exit(OUT_OF_MEMORY)
        stalled = any(time.monotonic() - since > LONGEST_UNREAD_SECONDS for since in _unread_since)
        if stalled or not (parent and parent.is_running()):
            os._exit(ABANDONED)
        time.sleep(0.005)
    os._exit(OUT_OF_TIME)


def _set_up_django(database: dict[str, Any]) -> None:
    import django
    from django.conf import settings

    settings.DATABASES["default"].update(database)
    settings.DATABASES["default"].get("OPTIONS", {}).pop("pool", None)  # One connection will do.
    django.setup()


def _send(answers: BinaryIO, piece: object, failure: object = None) -> None:
    pickled = pickle.dumps((piece, failure))
    _unread_since.append(time.monotonic())
    try:
        answers.write(pickled)
        answers.flush()
    except OSError:
        os._exit(ABANDONED)
    _unread_since.clear()


def _main() -> None:
    # Not the lowest: on a laptop that a video call keeps busy, that would never finish.
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C on the server ends it without a word.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    setting = Setting(*pickle.load(sys.stdin.buffer))
    sys.path[:] = setting.path
    Thread(target=_watch, args=[setting], daemon=True).start()
    if setting.database:
        _set_up_django(setting.database)
    work = pickle.load(sys.stdin.buffer)
    try:
        for piece in work():
            _send(answers, piece)
    except Exception as error:
        error.add_note(traceback.format_exc())
        _send(answers, None, (type(error), error.args, vars(error)))


if __name__ == "__main__":
    _main()
