"""Each scenario yields (figure, stack, value) for one run."""

import asyncio
import sys
from functools import cache
from statistics import median
from time import perf_counter

import httpx

from tests.benchmarks.load import all_arrive, flat_out, open_loop, seated
from tests.benchmarks.stacks import Pulsetable, Relay, Seeded, SocketIo, megabytes_of
from tests.support.services import Services

seeded = cache(Seeded)
TODAY = "Pulsetable"
RELEASES = [TODAY, "first release"]


def side_by_side(size, drive, tables=None, **options):
    """Pulsetable first, so that the baselines can send frames of its size."""

    async def run(stack, data):
        with stack:
            idle = megabytes_of(stack.process)
            async with seated(stack, data.tables[:tables], **options) as (live, results):
                await drive(live)
                results.megabytes = idle, megabytes_of(stack.process)
        assert results.refused <= len(results.timed) / 100, f"{results.refused} commands were refused"
        return results

    measured = {}
    for release in RELEASES:
        data = seeded(release, *size)
        measured[release] = asyncio.run(run(Pulsetable(data), data))
    yield from measured.items()
    for baseline in (SocketIo, Relay):
        yield baseline.name, asyncio.run(run(baseline(measured[TODAY].mean_frame), data))


def latencies(name, results):
    yield "median, ms", name, results.percentile(0.5)
    yield "p99, ms", name, results.percentile(0.99)
    yield "mean frame, bytes", name, results.mean_frame


def one_table(seconds):
    for name, results in side_by_side([1], lambda live: open_loop(live, seconds, every=0.1)):
        yield from latencies(name, results)
        yield "p99 of attempts alone, ms", name, results.percentile(0.99, "tva.attempt")
        yield "bytes to a teammate for an attempt, median", name, median(results.to_teammates)
        yield "bytes to a teammate for an attempt, most", name, max(results.to_teammates)


def fifty_tables(seconds):
    for name, results in side_by_side([300], lambda live: open_loop(live, seconds, every=2), tables=50):
        yield from latencies(name, results)


def many_tables(seconds):
    def drive(live):
        return open_loop(live, seconds, every=2)

    for name, results in side_by_side([300], drive, may_saturate=True):
        idle, busy = results.megabytes
        yield from latencies(name, results)
        yield "commands that missed a seat", name, results.sent - len(results.timed)
        yield "sockets hung up on", name, results.hang_ups.total()
        if results.hang_ups:
            print(f"{name} hung up with {dict(results.hang_ups)}", file=sys.stderr)
        yield "memory, MB", name, busy
        yield "memory a socket, KB", name, (busy - idle) * 1024 / 1800


def peak(seconds):
    for name, results in side_by_side([300], lambda live: flat_out(live, seconds), tables=20):
        yield "commands a second", name, len(results.timed) / seconds


def spectators(seconds):
    for name, results in side_by_side([1, 500], lambda live: open_loop(live, seconds, every=0.25)):
        yield from latencies(name, results)


def two_workers(seconds):
    """On PostgreSQL and Redis, which share the machine's cores with the workers and the clients."""

    async def run(stack, tables, drive):
        async with seated(stack, tables) as (live, results):
            await drive(live)
        return results

    name, seconds = "Pulsetable, two workers", seconds / 3
    with Services() as services:
        data = Seeded(TODAY, 71, **services.new_install())
        with Pulsetable(data, "--workers", "2") as stack:
            one = asyncio.run(run(stack, data.tables[:1], lambda live: open_loop(live, seconds, every=0.1)))
            many = asyncio.run(run(stack, data.tables[1:51], lambda live: open_loop(live, seconds, every=2)))
            most = asyncio.run(run(stack, data.tables[51:], lambda live: flat_out(live, seconds)))
    for tables, results in (("one table", one), ("50 tables", many)):
        yield f"{tables}, median ms", name, results.percentile(0.5)
        yield f"{tables}, p99 ms", name, results.percentile(0.99)
    yield "commands a second", name, len(most.timed) / seconds


def reconnect(seconds):
    """Every seat of a freshly started server connects at once, and must hear of a roll that it missed."""

    async def rejoin(table):
        async def roll_at_once():
            await table.seat(1)
            return await table.send()

        arrival, *_ = await asyncio.gather(roll_at_once(), *map(table.seat, (0, 2, 3, 4, 5)))
        await all_arrive([arrival])

    async def run(stack):
        async with seated(stack, seeded(stack.name, 300).tables, settle=False) as (live, _):
            start = perf_counter()
            await asyncio.gather(*map(rejoin, live))
            return perf_counter() - start

    for release in RELEASES:
        with Pulsetable(seeded(release, 300)) as stack:
            yield "all 1,800 caught up, s", release, asyncio.run(run(stack))


def long_log(seconds):
    short, long = (dict(_with_a_log_of(entries, seconds / 6)) for entries in (100, 100_000))
    for figure in long:
        yield f"{figure}, 100 entries, ms", TODAY, short[figure]
        yield f"{figure}, 100,000 entries, ms", TODAY, long[figure]


def _with_a_log_of(entries, seconds):
    data = seeded(TODAY, 1, 0, entries)
    (table,) = data.tables

    async def roll(stack):
        async with seated(stack, data.tables) as (live, results):
            await open_loop(live, seconds, every=0.1)
        return results.percentile(0.5)

    def timed(path):
        times = []
        for _ in range(25):
            start = perf_counter()
            client.get(path).raise_for_status()
            times.append(1000 * (perf_counter() - start))
        return median(times)

    with Pulsetable(data) as stack:
        headers = {
            "Cookie": f"pulsetable_session={table['cookies'][1]}",
            "Authorization": f"Bearer {table['token']}",
        }
        client, campaign = (
            httpx.Client(base_url=stack.server.url, headers=headers, trust_env=False),
            f"/campaigns/{table['id']}",
        )
        yield "opening the table", timed(f"{campaign}/")
        yield "paging back", timed(f"{campaign}/earlier/?before={table['cursor']}")
        yield "a search that finds nothing", timed(f"/api/v1{campaign}/log?q=zeppelin")
        yield "rolling", asyncio.run(roll(stack))
