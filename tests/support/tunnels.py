"""Sharing with no internet: stand-ins for the tunnels' programs, and for the edge that visitors reach."""

import json
import os
import pty
import re
import shlex
import signal
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

import psutil

from tests.support.nginx import Nginx
from tests.support.waiting import eventually


class StandIns:
    """A folder to be the whole PATH, so that no real tunnel can be found."""

    def __init__(self, folder, *programs):
        self.folder = folder / "stand-ins"
        self.folder.mkdir()
        self.environment = {"PATH": str(self.folder)}
        self.set("name", "first")
        self.set("runs")
        script = Path(__file__).with_name("stand_in_tunnel.py")
        for program in programs:
            command = shlex.join([sys.executable, "-IS", str(script), str(self.folder), program])
            self.set(program, f'#!/bin/sh\n{command} "$@"\nexit\n')  # A wrapper, as package managers install.
            (self.folder / program).chmod(0o755)

    def set(self, name, text=""):
        (self.folder / name).write_text(text)

    def clear(self, name):
        (self.folder / name).unlink()

    def has(self, name):
        return (self.folder / name).exists()

    @property
    def runs(self):
        return [json.loads(line) for line in (self.folder / "runs").read_text().splitlines()]

    @property
    def alive(self):
        found = []
        for run in self.runs:
            with suppress(psutil.NoSuchProcess):
                if psutil.Process(run["pid"]).status() != psutil.STATUS_ZOMBIE:
                    found.append(run["pid"])
        return found

    def crash(self):
        os.kill(self.runs[-1]["pid"], signal.SIGKILL)


class Terminal:
    """In place of the file that a server prints to."""

    def __init__(self):
        self._screen, self._line = pty.openpty()
        self.name, self._shown = os.ttyname(self._line), b""
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with suppress(OSError):
            while shown := os.read(self._screen, 4096):
                self._shown += shown
        os.close(self._screen)

    def __str__(self):
        return self._shown.decode(errors="replace")

    @property
    def host_link(self):
        return eventually(lambda: re.findall(r"http\S+/host/\S+/", str(self)))[-1]

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        os.close(self._line)


_EDGE = """
location / {{
    proxy_pass http://127.0.0.1:{port};
    proxy_http_version 1.1;
    proxy_set_header Host $host;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection $http_connection;
    proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
    proxy_set_header X-Forwarded-Proto $scheme;
    proxy_set_header CF-Ray 1;
    if ($http_upgrade) {{ set $args ""; }}
}}
"""


class Edge(Nginx):
    """Ends https, appends to what a visitor claims of their address, and drops a socket's query string."""

    @property
    def as_every_name(self):
        """Chromium's rules for finding it under any name, so that none is looked up."""
        return f"MAP * 127.0.0.1:{self.port}, EXCLUDE 127.0.0.1"

    def location(self):
        return _EDGE.format(port=self.upstream_port)


@contextmanager
def edge_before(server):
    edge = Edge()
    edge.upstream_port = server.port
    with edge:
        yield edge
