"""What a long log costs a real server. Too slow for CI.

python -m tests.support.long_log ENTRIES
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import httpx
import psutil

from tests.support.server import Server

_TIMES = 5


def cpu_seconds(server):
    """With that of the heavy jobs that have ended."""
    return sum(psutil.Process(server.process.pid).cpu_times()[:4])


def megabytes_of_its_job(server):
    with suppress(psutil.NoSuchProcess):
        return sum(job.memory_info().rss for job in psutil.Process(server.process.pid).children()) / 1e6
    return 0


def client(server, table):
    """Signed in as the GM, who reads the most."""
    cookies = {"pulsetable_session": table["cookies"][0]}
    url = f"{server.url}/campaigns/{table['id']}/chronicle/"
    return httpx.Client(base_url=url, cookies=cookies, trust_env=False, timeout=600)


def measure_export(data, table, name):
    with Server(data) as server, client(server, table) as gm:
        before = cpu_seconds(server)
        with gm.stream("GET", f"export/{name}/") as response:
            size = peak = 0
            for part in response.raise_for_status().iter_bytes():
                size, peak = size + len(part) / 1e6, max(peak, megabytes_of_its_job(server))
        time.sleep(0.2)  # for the job to be reaped
        cost = f"a job of {peak:.0f} MB, {cpu_seconds(server) - before:.1f} s of CPU"
        print(f"{name}: a file of {size:.1f} MB, {cost}", flush=True)


def measure_pages(data, table):
    with Server(data) as server, client(server, table) as gm:
        replay = re.findall(r"replay/\w+/", gm.get("").text)[-2]
        typing = {"HX-Request": "true"}
        pages = {
            "contents": ("", {}),
            "a recap": (re.findall(r"sessions/[\w-]+/", gm.get("").text)[0], {}),
            "the newest page": ("log/", {}),
            "a search that finds nothing": ("log/?q=zeppelin", typing),
            "a step of a replay": (f"{replay}?moment=20", typing),
        }
        for name, (path, headers) in pages.items():
            gm.get(path, headers=headers)
            before = cpu_seconds(server)
            for _ in range(_TIMES):
                gm.get(path, headers=headers).raise_for_status()
            print(f"{name}: {1000 * (cpu_seconds(server) - before) / _TIMES:.0f} ms of CPU", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        seed = [sys.executable, "-m", "tests.benchmarks.seed", "1", "0", sys.argv[1]]
        [table] = json.loads(subprocess.check_output(seed, env=os.environ | {"PULSETABLE_DATA": data}))
        measure_pages(data, table)
        for name in ("rolls", "markdown", "html"):
            measure_export(data, table, name)
