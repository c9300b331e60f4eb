"""A real `pulsetable serve`, on loopback."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from tests.support import forks
from tests.support.waiting import eventually

ROOT = Path(__file__).resolve().parents[2]
PULSETABLE = [sys.executable, "-c", "from config.cli import main; main()"]
QUIET = {"PULSETABLE_RATE_LIMITS": "off", "PULSETABLE_LOG_LEVEL": "warning"}


def pulsetable(*arguments, typed="", **environment):
    """Run a command to its end, with no terminal."""
    return forks.run([*PULSETABLE, *arguments], cwd=ROOT, env=os.environ | environment, typed=typed)


def manage(*arguments, **environment):
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings"} | environment
    return forks.run([sys.executable, "manage.py", *arguments], cwd=ROOT, env=environment)


def _text_of(file):
    return os.pread(file.fileno(), 1_000_000, 0).decode()


class Server:
    launch = subprocess.Popen
    """Under pytest it is `Forked`, which is quicker, and no good for measuring memory."""

    def __init__(self, data, *options, command=PULSETABLE, cwd=ROOT, terminal=None, **environment):
        self.data, self.options, self.command, self.cwd = data, options, command, cwd
        self.environment = os.environ | QUIET | environment
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or each worker would compile the source again
        self.port, self.terminal = 0, terminal

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def errors(self):
        """What it has logged since it started."""
        return _text_of(self._errors)

    @property
    def said(self):
        """What it has printed since it started."""
        return str(self.terminal) if self.terminal else _text_of(self._said)

    def says(self, words):
        eventually(lambda: words in self.said or self.process.poll() is not None)
        assert words in self.said, self.said + self.errors

    def begin(self):
        """On the same port as before, if it has run before."""
        self._errors = tempfile.NamedTemporaryFile()  # noqa: SIM115
        launch = self.launch if self.command[0] == sys.executable else subprocess.Popen
        self._said = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.process = launch(
            [*self.command, "serve", "--data", str(self.data), "--port", str(self.port), *self.options],
            cwd=self.cwd,
            env=self.environment,
            stdout=self.terminal or self._said,
            stderr=self._errors,
        )

    def start(self):
        self.begin()
        eventually(lambda: "Ctrl+C" in self.said or self.process.poll() is not None, seconds=600)
        self.greeting = self.said
        if self.process.poll() is not None:
            raise RuntimeError(f"The server did not start:\n{self.errors}")
        self.port = int(re.search(r":(\d+)/", self.greeting)[1])
        httpx.get(f"{self.url}/healthz", trust_env=False, verify=False, timeout=60).raise_for_status()
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    @property
    def workers(self):
        """The process ids of its workers, if it has more than one."""
        found = subprocess.run(
            ["pgrep", "-P", str(self.process.pid), "-f", "spawn_main"], capture_output=True
        )
        return [int(pid) for pid in found.stdout.split()]

    def kill(self):
        workers = self.workers if "--workers" in self.options else []
        self.process.kill()
        for pid in workers:
            os.kill(pid, signal.SIGKILL)
        self.process.wait()

    __enter__ = start

    def __exit__(self, *exception):
        self.stop()
