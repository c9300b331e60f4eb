"""A flood slows only itself, and a group behind one address is no flood."""

import json
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from asgiref.sync import async_to_sync

from characters.plumbing import rates
from config.front import quotas
from tests.support.cast import Caller, Party
from tests.support.sockets import stream


def test_another_table_plays_a_whole_scene_while_a_flood_waits_its_turn(limited):
    flooder, neighbour = Party.gather(limited.url).ren, Party.gather(limited.url).ren
    with stream(flooder, max_queue=None, close_timeout=0) as flood, stream(neighbour) as line:
        for _ in range(1500):
            flood.socket.send(json.dumps({"action": "none"}))
        answers = [flood.hear()["status"] for _ in range(250)]
        assert [line.do("roll", expression="1d6")["status"] for _ in range(20)] == [200] * 20
        with pytest.raises(TimeoutError):  # noqa: PT012
            while True:
                answers.append(flood.hear(0)["status"])
    assert 429 in answers
    assert len(answers) < 1000


def test_past_its_burst_a_client_waits_and_then_is_refused_and_nobody_else_is(settings, monkeypatch):
    settings.RATE_LIMITS = True
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(rates, "time", SimpleNamespace(monotonic=lambda: 1000.0))
    monkeypatch.setattr(rates, "asyncio", SimpleNamespace(sleep=sleep))
    wait = async_to_sync(rates.Pace("requests", per_second=1, burst=3).wait)
    for _ in range(8):
        wait("flooder")
    wait("neighbour")
    assert waits == [1, 2, 3, 4, 5]
    with pytest.raises(rates.TooFast, match="Slow down"):
        wait("flooder")


@pytest.mark.parametrize(
    ("address", "counted_as"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:3::4", "2001:db8:1:2::/64"),
    ],
)
def test_a_households_addresses_count_as_one(address, counted_as):
    assert rates.network_of(address) == counted_as


@pytest.mark.parametrize(("tokens", "waits"), [(range(30), 10), ([1, 2, 3] * 10, 0)])
def test_making_up_tokens_does_not_escape_the_pace(settings, monkeypatch, tokens, waits):
    settings.RATE_LIMITS, sleep = True, AsyncMock()

    monkeypatch.setattr(rates, "time", SimpleNamespace(monotonic=lambda: 1000.0))
    monkeypatch.setattr(rates, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(rates, "REQUESTS", rates.Pace("requests", per_second=4, burst=20))
    door = async_to_sync(quotas.paced(AsyncMock()))
    for token in tokens:
        headers = [(b"authorization", b"Bearer %d" % token)]
        door({"type": "http", "path": "/", "client": ("127.0.0.2", 0), "headers": headers}, None, None)
    assert sleep.await_count == waits


def test_a_full_table_behind_one_address_joins_at_once(db, settings):
    settings.RATE_LIMITS = True
    gm = Caller("Gail").found()
    seats = {Caller(f"Player {number}").join(gm).seat for number in range(49)}
    assert len(seats) == 49
