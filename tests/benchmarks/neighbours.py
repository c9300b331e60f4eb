"""One table rolls, while another does the heaviest things that the limits allow."""

import asyncio
import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from io import BytesIO
from random import Random
from zipfile import ZIP_STORED

import httpx
from PIL import Image

from tests.benchmarks.load import open_loop, seated
from tests.benchmarks.scenarios import TODAY, seeded
from tests.benchmarks.stacks import Pulsetable, megabytes_of
from tests.support.cast import AGENT, Caller, Party
from tests.support.props import picture, prepare, upload
from tests.support.sockets import page_socket
from tests.support.vaults import zipped

# Each load prepares its table, yields, and then does what is measured.


def at_once(times, act):
    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(lambda _: act(), range(times)))


def three_large_pictures(url, long_log):
    gm, webp = Party.gather(url).gm, picture((8160, 6144), kind="WEBP")
    yield
    assert at_once(3, lambda: upload(gm, webp).status_code) == [201] * 3


def a_map_of_91_million_pixels(url, long_log):
    gm, jpeg = Party.gather(url).gm, picture((11_176, 8128), kind="JPEG")
    yield
    upload(gm, jpeg).raise_for_status()


def ticks_among_299_hard_scenes(url, long_log):
    gm = Party.gather(url).gm
    for number in range(299):
        prepare(gm, "scene", f"Scene {number}", text="[*" * 400)
    clock = prepare(gm, "clock", "Doom", segments=8)
    yield
    with page_socket(gm) as line:
        for number in range(100):
            assert line.post("prop.tick", prop=clock, by=-1 if number % 2 else 1)["status"] == 200


def connecting_to_50_hard_messages(url, long_log):
    gm = Party.gather(url).gm
    for number in range(50):
        gm.do("say", text=f"{number}" + "[*" * 1990)
    gm.do("say", text="The end")
    yield
    for _ in range(5):
        gm.page()
        with page_socket(gm) as line:
            line.until("The end")


def importing_50_000_ledger_lines(url, long_log):
    ren = Party.gather(url).ren
    file = ren.get(f"/characters/{ren.character}/export")
    line = {
        "character": ren.character,
        "currency": "CP",
        "amount": 1,
        "at": "2026-01-01T00:00:00Z",
        "entry": None,
    }
    file["ledger"] = [line | {"reason": f"Line {number}"} for number in range(50_000)]
    content = json.dumps(file).encode()
    yield
    imported = ren.call("POST", "/characters/import", content).raise_for_status().json()
    ren.page(f"/characters/{imported['id']}/")


def client_of(url, table, seat):
    headers = {
        "Cookie": f"pulsetable_session={table['cookies'][seat]}",
        "Authorization": f"Bearer {table['token']}",
    }
    return httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=600)


def exporting_and_importing_5_000_entries(url, long_log):
    http = client_of(url, long_log, seat=0)
    yield
    file = http.get(f"/campaigns/{long_log['id']}/files/campaign.json").raise_for_status().content
    http.post("/api/v1/campaigns/import", content=file).raise_for_status()


def importing_1_000_notes_and_100_MB_of_pictures(url, long_log):  # noqa: N802
    gm, noise = Party.gather(url).gm, Random(1)
    files = {
        f"Note {n}.md": f"See [[Note {n - 1}]]. ![[{n % 50}.png]]\n\n" + "Rain. " * 300 for n in range(1000)
    }
    for number in range(50):
        Image.frombytes("RGB", (1000, 700), noise.randbytes(2_100_000)).save(png := BytesIO(), "PNG")
        files[f"{number}.png"] = png.getvalue()
    vault, path = zipped(files, ZIP_STORED), f"{url}/api/v1/campaigns/{gm.campaign}/cases/import"
    yield
    token = {"Authorization": f"Bearer {gm.token}"}
    report = httpx.post(path, content=vault, headers=token, trust_env=False, timeout=600)
    assert report.raise_for_status().json()["skipped"] == []


def six_big_recaps(url, long_log):
    http = client_of(url, long_log, seat=1)
    chronicle = f"/campaigns/{long_log['id']}/chronicle"
    sessions = http.get(f"/api/v1/campaigns/{long_log['id']}/sessions")
    recap = f"{chronicle}/sessions/{sessions.json()['sessions'][0]['id']}/"
    yield
    assert at_once(6, lambda: http.get(recap).status_code) == [200] * 6


def connecting_50_seats(url, long_log):
    gm = Caller("Gail", url).found()
    seats = [gm, *(Caller(f"P{n}", url).join(gm, **AGENT, name=f"Agent {n}") for n in range(49))]
    assert all(seat.pages for seat in seats)
    yield
    with ExitStack() as sockets:
        for seat in seats:
            sockets.enter_context(page_socket(seat)).until("Agent 48")


LOADS = [
    three_large_pictures,
    a_map_of_91_million_pixels,
    ticks_among_299_hard_scenes,
    connecting_to_50_hard_messages,
    importing_50_000_ledger_lines,
    exporting_and_importing_5_000_entries,
    importing_1_000_notes_and_100_MB_of_pictures,
    six_big_recaps,
    connecting_50_seats,
]
_steps = None


def _step(load=None, *arguments):
    """In a process of its own, so that the load's client does not slow the timed one."""
    global _steps
    _steps = load(*arguments) if load else _steps
    next(_steps, None)


def neighbours(seconds):
    quiet, long_log = seeded(TODAY, 2, 0, 5000).tables

    async def roll_until(live, stack, done):
        most = 0
        while not (most and done.done()):
            await open_loop(live, 0.5, every=0.1)
            most = max(most, await asyncio.to_thread(megabytes_of, stack.process))
            await asyncio.sleep(0.05)
        await done
        return most

    async def run(stack, client):
        loop, figures = asyncio.get_running_loop(), {}
        async with seated(stack, [quiet], settle=True) as (live, results):
            for load in (None, *LOADS):
                if load:
                    await loop.run_in_executor(client, _step, load, stack.server.url, long_log)
                busy = (
                    loop.run_in_executor(client, _step) if load else asyncio.ensure_future(asyncio.sleep(5))
                )
                before = len(results.timed)
                megabytes = await roll_until(live, stack, busy)
                times = sorted(milliseconds for _, milliseconds in results.timed[before:])
                figures[load.__name__.replace("_", " ") if load else "idle"] = times, megabytes
        return figures

    spawn = multiprocessing.get_context("spawn")
    with Pulsetable(seeded(TODAY, 2, 0, 5000)) as stack, ProcessPoolExecutor(1, spawn) as client:
        for name, (times, megabytes) in asyncio.run(run(stack, client)).items():
            yield name, "median, ms", times[len(times) // 2]
            yield name, "worst, ms", times[-1]
            yield name, "memory, MB", megabytes
