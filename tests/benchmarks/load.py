"""Seats that send commands, and time each until the last seat at its table has the HTML."""

import asyncio
import re
from collections import Counter
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from statistics import mean
from time import perf_counter
from uuid import uuid4

from websockets.exceptions import ConnectionClosed

from tests.benchmarks.script import commands

_MADE_BY = re.compile(rb'data-made-by=\\"(.{36})')
_REFUSED = re.compile(rb'^\{"command":"(.{36})","status":(?!200)')
PATIENCE_SECONDS = 180


@dataclass
class Results:
    timed: list = field(default_factory=list)
    """Each command's action and its milliseconds."""
    frame_bytes: list = field(default_factory=list)
    to_teammates: list = field(default_factory=list)
    """The size of each attempt's frame to each of the other players."""
    sent: int = 0
    refused: int = 0
    hang_ups: Counter = field(default_factory=Counter)
    """By reason. Nobody reconnects, so a table is out of the run from its first."""

    def percentile(self, share, action=None):
        times = sorted(milliseconds for each, milliseconds in self.timed if action in (each, None))
        return times[int(share * (len(times) - 1))]

    @property
    def mean_frame(self):
        return round(mean(self.frame_bytes))


@dataclass
class Sent:
    action: str
    seat: int
    at: float
    awaited_by: int
    done: asyncio.Future


class LiveTable:
    def __init__(self, stack, table, results):
        self.stack, self.table, self.results = stack, table, results
        self.script, self.sent = commands(), {}
        self.sockets, self.listeners = {}, []
        self.hung_up = asyncio.Future()
        self.heard = [[] for _ in table["cookies"]]

    async def seat(self, number):
        self.sockets[number] = await self.stack.connect(self.table, number)
        self.listeners.append(asyncio.create_task(self._listen(number)))

    async def send(self, seat=None, fields=None):
        """By default, the script's next command. Returns a future of its arrival everywhere."""
        if fields is None:
            seat, fields = next(self.script)
        command = str(uuid4())
        message = self.stack.message(self.table, {"id": command, **fields})
        sent = self.sent[command.encode()] = Sent(
            fields["action"], seat, perf_counter(), len(self.heard), asyncio.Future()
        )
        with suppress(ConnectionClosed):  # Its listener reports that.
            await self.sockets[seat].send(message)
        return sent.done

    async def _listen(self, seat):
        socket, heard = self.sockets[seat], self.heard[seat]
        try:
            while frame := await socket.recv(decode=False):
                if refusal := _REFUSED.match(frame):
                    self.results.refused += 1
                    self.sent.pop(refusal[1]).done.set_result(None)
                # The GM hears a failure's Static as a second entry of the same command.
                arrived = [each for each in dict.fromkeys(_MADE_BY.findall(frame)) if each in self.sent]
                for command in arrived:
                    heard.append(command)
                    self._arrive(self.sent[command])
                if len(arrived) == 1:
                    self.results.frame_bytes.append(len(frame))
                    sent = self.sent[arrived[0]]
                    if sent.action == "tva.attempt" and seat not in (0, sent.seat):
                        self.results.to_teammates.append(len(frame))
        except ConnectionClosed as closing:
            self.results.hang_ups[str(closing)] += 1
            if not self.hung_up.done():
                self.hung_up.set_result(None)

    def _arrive(self, sent):
        sent.awaited_by -= 1
        if sent.awaited_by == 0:
            self.results.timed.append((sent.action, 1000 * (perf_counter() - sent.at)))
            sent.done.set_result(None)

    async def finish(self):
        arrivals = asyncio.gather(*(sent.done for sent in self.sent.values()))
        await asyncio.wait([arrivals, self.hung_up], return_when=asyncio.FIRST_COMPLETED)
        longest = max(self.heard, key=len)
        assert len(set(longest)) == len(longest), "a command was doubled"
        assert all(heard == longest[: len(heard)] for heard in self.heard), "seats disagree on the order"


@asynccontextmanager
async def seated(stack, tables, *, settle=True, may_saturate=False):
    results, room = Results(), asyncio.Semaphore(50)
    live = [LiveTable(stack, table, results) for table in tables]

    async def sit(table, number):
        async with room:
            await table.seat(number)

    if settle:
        await asyncio.gather(*(sit(table, number) for table in live for number in range(len(table.heard))))
        await all_arrive([await table.send(1, {"action": "say", "text": "Ready"}) for table in live])
        results.timed.clear()
        results.frame_bytes.clear()
    try:
        yield live, results
        await all_arrive([table.finish() for table in live])
        results.sent = sum(len(table.sent) - settle for table in live)  # without each table's greeting
        assert may_saturate or len(results.timed) == results.sent, f"commands were lost: {results.hang_ups}"
    finally:
        for table in live:
            for listener in table.listeners:
                listener.cancel()
            for socket in table.sockets.values():
                socket.transport.abort()


async def all_arrive(arrivals):
    await asyncio.wait_for(asyncio.gather(*arrivals), PATIENCE_SECONDS)


async def open_loop(live, seconds, every):
    """A command for each table `every` so many seconds, whether or not the last has come back."""
    start, gap = perf_counter(), every / len(live)
    for number in range(round(seconds / gap)):
        await asyncio.sleep(start + number * gap - perf_counter())
        await live[number % len(live)].send()


async def flat_out(live, seconds):
    """Each table sends as soon as its last command has reached every seat."""
    end = perf_counter() + seconds

    async def play(table):
        while perf_counter() < end:
            await all_arrive([await table.send()])

    await asyncio.gather(*map(play, live))
