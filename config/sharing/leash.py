"""Runs a program until standard input closes, which it does even if the server is killed outright.

A tunnel that outlived its server would put whatever next used the port on the internet.
"""

import os
import signal
import sys
from contextlib import suppress
from subprocess import DEVNULL, Popen
from threading import Event, Thread

import psutil

_GRACE_SECONDS = 2
"""Left to itself, `cloudflared` takes up to 30."""


def main() -> None:
    over = Event()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    program = Popen(sys.argv[1:], stdin=DEVNULL)

    def watch_the_server() -> None:
        os.read(sys.stdin.fileno(), 1)
        over.set()

    def watch_the_program() -> None:
        program.wait()
        over.set()

    with suppress(KeyboardInterrupt):
        for watch in (watch_the_server, watch_the_program):
            Thread(target=watch, daemon=True).start()
        over.wait()
    _stop(psutil.Process().children(recursive=True))  # What is on the PATH may be only a wrapper.


def _stop(processes: list[psutil.Process]) -> None:
    for end in (psutil.Process.terminate, psutil.Process.kill):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                end(process)
        _, processes = psutil.wait_procs(processes, _GRACE_SECONDS)


if __name__ == "__main__":
    main()
