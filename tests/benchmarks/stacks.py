"""Starting each server, and speaking its protocol."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import psutil
from websockets.asyncio.client import connect

from tests.support.server import ROOT, Server

_AS_A_BROWSER = {
    "proxy": None,
    "compression": None,
    "ping_interval": None,
    "open_timeout": 120,
    "max_queue": None,
}


FIRST_RELEASE = "d42ef02"


@cache
def _first_release():
    folder = TemporaryDirectory()
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder.name], input=archive, check=True)
    return folder


def releases():
    """The source tree of each, by name. Both run on this environment's libraries."""
    return {"Pulsetable": ROOT, "first release": Path(_first_release().name)}


class Seeded:
    """A data folder, made once by a release's own code, and copied for each run."""

    def __init__(self, release, tables, spectators=0, entries=0, **environment):
        self.release, self.folder, self.environment = release, TemporaryDirectory(), environment
        self.tables = json.loads(
            subprocess.check_output(
                [sys.executable, "-m", "tests.benchmarks.seed", *map(str, (tables, spectators, entries))],
                cwd=releases()[release],
                env=os.environ | environment | {"PULSETABLE_DATA": self.folder.name},
            )
        )


def megabytes_of(process):
    """Resident, with all the processes that it has started."""
    parent, resident = psutil.Process(process.pid), 0
    for each in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            resident += each.memory_info().rss
    return resident / 2**20


class Pulsetable:
    def __init__(self, seeded, *options):
        self.name, self.folder = seeded.release, TemporaryDirectory()
        shutil.copytree(seeded.folder.name, self.folder.name, dirs_exist_ok=True)
        self.server = Server(self.folder.name, *options, cwd=releases()[self.name], **seeded.environment)

    def __enter__(self):
        self.process = self.server.start().process
        return self

    def __exit__(self, *exception):
        self.server.kill()  # A saturated one would take long to stop.
        self.folder.cleanup()
        assert self.server.errors == "", self.server.errors

    async def connect(self, table, seat):
        url = self.server.url
        connection = await connect(
            f"ws{url[4:]}/campaigns/{table['id']}/socket/?after={table['cursor']}",
            origin=url,
            additional_headers={"Cookie": f"pulsetable_session={table['cookies'][seat]}"},
            **_AS_A_BROWSER,
        )
        assert json.loads(await connection.recv()) == {"ready": True}
        return connection

    def message(self, table, fields):
        return json.dumps({"form": urlencode(fields)})


class _Baseline:
    def __init__(self, frame_bytes):
        self.frame_bytes = frame_bytes

    def __enter__(self):
        self.folder = TemporaryDirectory()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        arguments = [self.kind, str(self.port), str(self.frame_bytes), f"{self.folder.name}/db"]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.benchmarks.baselines", *arguments], cwd=ROOT
        )
        for _ in range(300):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.1)
        raise RuntimeError(f"{self.name} did not start")

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        self.folder.cleanup()


class SocketIo(_Baseline):
    """Spoken by hand, so that the client costs the same for every stack."""

    name, kind = "python-socketio", "socketio"

    async def connect(self, table, seat):
        connection = await connect(
            f"ws://127.0.0.1:{self.port}/socket.io/?EIO=4&transport=websocket", **_AS_A_BROWSER
        )
        await connection.recv()
        await connection.send("40" + json.dumps({"table": table["id"]}))
        await connection.recv()
        return connection

    def message(self, table, fields):
        return "42" + json.dumps(["roll", fields | {"table": table["id"]}])


class Relay(_Baseline):
    name, kind = "bare relay", "relay"

    async def connect(self, table, seat):
        return await connect(f"ws://127.0.0.1:{self.port}/?table={table['id']}", **_AS_A_BROWSER)

    def message(self, table, fields):
        return json.dumps(fields)
