"""The run behind `docs/reliability.md`: python -m tests.hosting.long_run sqlite|postgres"""

import os
import random
import signal
import sys
import tempfile
import time
from statistics import median

from tests.hosting.load import Load
from tests.support.faults import full_disk, stopped
from tests.support.forks import Forked
from tests.support.server import Server
from tests.support.services import Services
from tests.support.waiting import eventually

KILLS = 500
OUTAGE_SECONDS = 2


def suffer(load, fault, times):
    """At random moments. Returns the seconds from the end of each fault until every client was playing again."""
    moments, recoveries = random.Random(7), []
    load.goes_on()
    for _ in range(times):
        time.sleep(moments.uniform(0, 0.2))
        fault()
        over_at = time.monotonic()
        load.goes_on()
        recoveries.append(time.monotonic() - over_at)
    return recoveries


def kill_and_start(server):
    return lambda: server.kill() or server.start()


def _kill_a_worker(server):
    eventually(lambda: len(server.workers) == 2)
    os.kill(min(server.workers), signal.SIGKILL)


def _outage(of, victim):
    def fault():
        with of(victim):
            time.sleep(OUTAGE_SECONDS)

    return fault


def _report(server, faults):
    with Load(server.url) as load:
        for name, (fault, times) in faults.items():
            waits = suffer(load, fault, times)
            print(f"{name} x {times}: playing again in {median(waits):.1f} s, at most {max(waits):.1f} s")
        print(load.audit())


def sqlite(data):
    with Server(data) as server:
        _report(
            server, {"kill -9": (kill_and_start(server), KILLS), "full disk": (_outage(full_disk, server), 5)}
        )


def postgres(data):
    with Services() as services:
        install = services.new_install()
        with Server(data, **install) as server:
            _report(server, {"kill -9": (kill_and_start(server), KILLS)})
        with Server(data, "--workers", "2", **install) as server:
            faults = {
                "crash of PostgreSQL": (_outage(stopped, services.postgres), 5),
                "crash of Redis": (_outage(stopped, services.redis), 5),
                "killed worker": (lambda: _kill_a_worker(server), 5),
            }
            _report(server, faults)


if __name__ == "__main__":
    Server.launch = Forked
    with tempfile.TemporaryDirectory() as folder:
        {"sqlite": sqlite, "postgres": postgres}[sys.argv[1]](folder)
