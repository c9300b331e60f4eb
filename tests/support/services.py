"""A real PostgreSQL and Redis of the tests' own, on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import psycopg

from tests.support.programs import find_program
from tests.support.waiting import eventually


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Service:
    """A program that listens on a port, and can be stopped and started there again."""

    process = None
    stop_signal = signal.SIGTERM
    run_as = {}

    def __init__(self):
        self.port = free_port()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="pulsetable-service-"))
        self.prepare()
        return self.start()

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        log = self.folder / "output"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output, **self.run_as
            )
        eventually(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, log.read_text()
        return self

    def answers(self):
        return is_open(self.port)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(30)


class Postgres(Service):
    if os.name == "posix":
        stop_signal = signal.SIGQUIT  # as in a crash: the next start has to recover
        run_as = {"user": "nobody"} if os.geteuid() == 0 else {}  # it refuses to run as root

    def _program(self, name):
        on_debian = sorted(map(str, Path("/usr/lib/postgresql").glob(f"*/bin/{name}")), reverse=True)
        return find_program(name, *on_debian)

    def prepare(self):
        if self.run_as:
            shutil.chown(self.folder, **self.run_as)
        options = ["--no-sync", "--auth=trust", "--username=pulsetable", "--encoding=UTF8", "--locale=C"]
        initdb = [self._program("initdb"), *options, "data"]
        subprocess.run(initdb, cwd=self.folder, check=True, capture_output=True, **self.run_as)

    def command(self):
        # -F skips waiting for the disk, which only a power cut would notice.
        return [
            self._program("postgres"),
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
            "-F",
        ]

    def answers(self):
        try:
            self.run("SELECT 1")
        except psycopg.OperationalError:
            return False
        return True

    def url(self, database):
        return f"postgres://pulsetable@127.0.0.1:{self.port}/{database}"

    def run(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)


class Redis(Service):
    stop_signal = signal.SIGKILL

    def command(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--databases", "100"]
        return [find_program("redis-server"), *options]

    def url(self, number):
        return f"redis://127.0.0.1:{self.port}/{number}"


class Services:
    def __init__(self):
        self.postgres, self.redis = Postgres(), Redis()
        self._installs = count(1)

    def __enter__(self):
        with ExitStack() as started:
            started.enter_context(self.postgres)
            started.enter_context(self.redis)
            self._running = started.pop_all()
        return self

    def __exit__(self, *exception):
        self._running.close()

    def new_install(self):
        """The environment of a server with an empty database."""
        number = next(self._installs)
        self.postgres.run(f"CREATE DATABASE install_{number}")
        return {"DATABASE_URL": self.postgres.url(f"install_{number}"), "REDIS_URL": self.redis.url(number)}
