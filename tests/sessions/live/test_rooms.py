"""Sockets that stall, and tables that stay open, with the application in this process."""

import asyncio
import json
from contextlib import asynccontextmanager
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from config.asgi import application
from sessions.commands import answers
from sessions.live import bell, live_table, rooms
from sessions.live.outbox import MOST_QUEUED_FRAMES
from tests.support.cast import Party


@pytest.fixture
def party(transactional_db):
    return Party.gather()


class Peer:
    """The far end of a stream. While `reading` is clear, the server's sends to it don't return."""

    def __init__(self):
        self.reading, self.to_server, self.from_server = asyncio.Event(), asyncio.Queue(), asyncio.Queue()
        self.reading.set()

    async def take(self, message):
        await self.reading.wait()
        self.from_server.put_nowait(message)

    def send(self, **message):
        self.to_server.put_nowait({"type": "websocket.receive", "text": json.dumps(message)})

    async def until(self, wanted):
        async with asyncio.timeout(30):
            while wanted not in str(message := await self.from_server.get()):
                pass
        return message


@asynccontextmanager
async def stream(caller, after=None):
    peer = Peer()
    scope = {"type": "websocket", "path": f"/api/v1/campaigns/{caller.campaign}/stream", "headers": []}
    serving = asyncio.create_task(application(scope, peer.to_server.get, peer.take))
    peer.to_server.put_nowait({"type": "websocket.connect"})
    peer.send(token=caller.token, after=after)
    await peer.until("ready")
    try:
        yield peer
    finally:
        peer.to_server.put_nowait({"type": "websocket.disconnect", "code": 1000})
        await serving


def test_a_stalled_reader_holds_nobody_up_and_catches_up_later(party):
    cursor, lines = party.mika.log()[-1]["id"], MOST_QUEUED_FRAMES + 5

    async def play():
        async with stream(party.mika) as stalled, stream(party.ren) as ren:
            stalled.reading.clear()
            for n in range(lines):
                ren.send(id=str(uuid4()), action="say", text=f"Line {n}.")
                await ren.until(f"Line {n}.")
            stalled.reading.set()
            assert (await stalled.until("websocket.close"))["code"] == 1013
        async with stream(party.mika, cursor) as back:
            return json.loads((await back.until("entries"))["text"])["entries"]

    assert [entry["text"] for entry in async_to_sync(play)()] == [f"Line {n}." for n in range(lines)]


def test_the_roll_call_delivers_what_a_lost_ring_did_not(party, monkeypatch):
    monkeypatch.setattr(bell, "listeners", [])

    async def play():
        async with stream(party.mika) as mika:
            for text in ("First", "Second"):
                await sync_to_async(party.gm.do)("say", text=text)
                await rooms.call_the_roll()
                await mika.until(text)

    async_to_sync(play)()


def test_the_sweep_hangs_up_on_a_revoked_token_whose_ring_was_lost(party, monkeypatch):
    monkeypatch.setattr(bell, "listeners", [])

    async def play():
        async with stream(party.mika) as mika:
            await sync_to_async(party.mika.call)("DELETE", "/token")
            await rooms.sweep_for_the_signed_out()
            return await mika.until("websocket.close")

    assert async_to_sync(play)()["code"] == 4401


def test_a_command_that_hits_a_bug_is_answered_so_that_it_is_not_sent_for_ever(party, monkeypatch):
    monkeypatch.setattr(live_table, "commit", lambda *arguments: 1 / 0)

    async def play():
        async with stream(party.ren) as ren:
            ren.send(id="one", action="say", text="Hello")
            return json.loads((await ren.until("status"))["text"])

    assert async_to_sync(play)() == {"command": "one", "status": 500, "detail": answers.FAULT}
