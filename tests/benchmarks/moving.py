"""What a long campaign costs a real server to export and to import.

python -m tests.benchmarks.moving [ENTRIES ...]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

import httpx

from tests.benchmarks.stacks import megabytes_of
from tests.support.cast import Caller
from tests.support.server import ROOT, Server


def seed(data, entries):
    command = [sys.executable, "-m", "tests.benchmarks.seed", "1", "0", str(entries)]
    environment = os.environ | {"PULSETABLE_DATA": str(data), "DATABASE_URL": ""}
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=environment))[0]


@contextmanager
def cost_to(server, what):
    """With the processes that do its heavy work."""
    done, megabytes, began = Event(), [megabytes_of(server.process)], time.monotonic()

    def sample():
        while not done.wait(0.1):
            megabytes.append(megabytes_of(server.process))

    Thread(target=sample, daemon=True).start()
    yield
    done.set()
    print(f"  {what}: memory {megabytes[0]:.0f} -> {max(megabytes):.0f} MB, {time.monotonic() - began:.1f} s")


def move(folder, entries):
    table, file = seed(folder / "old", entries), folder / "campaign.json"
    with httpx.Client(trust_env=False, timeout=900) as http:
        with Server(folder / "old") as server, cost_to(server, "export"), file.open("wb") as saved:
            url = f"{server.url}/campaigns/{table['id']}/files/campaign.json"
            cookie = {"Cookie": f"pulsetable_session={table['cookies'][0]}"}
            with http.stream("GET", url, headers=cookie) as response:
                saved.writelines(response.raise_for_status().iter_bytes())
        print(
            f"  file: {len(json.loads(file.read_bytes())['entries']):,} entries, {file.stat().st_size / 2**20:.0f} MB"
        )
        with Server(folder / "new") as server, file.open("rb") as content:
            token = {"Authorization": f"Bearer {Caller('Gail', server.url).token}"}
            with cost_to(server, "import"):
                response = http.post(f"{server.url}/api/v1/campaigns/import", content=content, headers=token)
            assert response.status_code == 201, response.text


if __name__ == "__main__":
    for entries in map(int, sys.argv[1:] or [10_000, 100_000]):
        print(f"About {entries:,} entries")
        with tempfile.TemporaryDirectory() as folder:
            move(Path(folder), entries)
