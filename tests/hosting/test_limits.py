"""Past a limit the refusal is quick and clear, and other tables don't notice."""

import asyncio
import re
import sys
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from uuid import uuid4

import httpx
import pytest
from asgiref.sync import async_to_sync

from config.front import quotas
from tests.support import props
from tests.support.cast import Party
from tests.support.sockets import Line, dial, stream

MB = 1024 * 1024


def announce(server, path, size):
    """The start of a request, whose body is never sent."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("POST", path, headers={"Content-Length": str(size), "Expect": "100-continue"})
    return connection


@pytest.mark.parametrize(
    ("path", "megabytes"),
    [("/", 1), ("/api/v1/guests", 1), ("/campaigns/abc/props/new/", 10), ("/api/v1/campaigns/import", 512), ("/import/", 512)],
)  # fmt: skip
def test_a_body_over_its_paths_limit_is_refused_before_it_is_sent(server, path, megabytes):
    response = announce(server, path, (megabytes + 1) * MB).getresponse()
    assert response.status == 413
    assert f"the limit is {megabytes} MB" in response.read().decode()
    assert ("json" in response.headers["Content-Type"]) == path.startswith("/api/")
    with announce(server, path, megabytes * MB).sock as fitting:
        assert fitting.recv(100).startswith(b"HTTP/1.1 100")


def test_a_body_that_declares_no_length_is_cut_off_at_the_limit(server):
    chunks = (b" " * 65536 for _ in range(32))
    response = httpx.post(f"{server.url}/api/v1/guests", content=chunks, trust_env=False, verify=False)
    assert (response.status_code, response.json()) == (
        413, {"detail": "That is too large to send: the limit is 1 MB."},
    )  # fmt: skip


def test_one_address_can_send_four_imports_at_once(limited):
    with ExitStack() as sending:
        for _ in range(4):
            upload = sending.enter_context(announce(limited, "/import/", 100 * MB).sock)
            assert upload.recv(100).startswith(b"HTTP/1.1 100")
        assert announce(limited, "/import/", 100 * MB).getresponse().status == 429


@pytest.mark.parametrize(("levels", "too_deep"), [(32, False), (33, True), (20_000, True)])
def test_json_may_nest_32_levels_at_every_door(live_party, levels, too_deep):
    ren = live_party.ren
    body = f'{{"id": "{uuid4()}", "action": "say", "text": {"[" * (levels - 1)}{"]" * (levels - 1)}}}'
    with stream(ren) as line:
        line.socket.send(body)
        answers = [line.hear(), ren.call("POST", f"/campaigns/{ren.campaign}/commands", body.encode()).json()]
    assert ["the limit is 32 levels" in answer["detail"] for answer in answers] == [too_deep] * 2


def test_a_huge_message_ends_its_socket(live_party):
    with stream(live_party.ren) as line:
        # Only its header: the server hangs up on reading the length, and a sender would race with that.
        line.socket.socket.sendall(b"\x81\xff" + (MB + 1).to_bytes(8) + b"mask")
        assert line.close_code() == 1009


def _peak_megabytes(server):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) / 1024


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")
def test_over_limit_input_is_refused_in_little_memory(limited):
    gm = Party.gather(limited.url).gm
    commands, vast = f"/campaigns/{gm.campaign}/commands", props.picture((11_000, 11_000), 0, mode="1")
    assert props.upload(gm, props.picture()).status_code == 201
    hello = {"id": uuid4(), "action": "say"}
    attempts = [
        (commands, hello | {"text": "x" * (MB - 100)}, 413),
        (commands, hello | {"text": "[[200d6]]" * 400}, 422),
        (commands, hello | {"action": "roll", "expression": "999999999999d999999999999"}, 422),
        (commands, hello | {"action": "roll", "expression": "(" * 99 + "1" + ")" * 99}, 422),
        (commands, b"[" * 60_000, 422),
        (f"/campaigns/{gm.campaign}/props/images", vast, 422),
        ("/campaigns/import", b'{"title": "' + b"x" * (100 * MB), 422),
        ("/campaigns/import", b'{"entries": [' + b"[" * (10 * MB), 422),
        ("/campaigns/import", b'{"entries": [[' + b"{}," * (10 * MB), 422),
    ]
    Path(f"/proc/{limited.process.pid}/clear_refs").write_text("5")  # Its peak starts again from here.
    before = _peak_megabytes(limited)
    statuses = [gm.call("POST", path, body).status_code for path, body, _ in attempts]
    assert statuses == [status for *_, status in attempts]
    print(f"The peak rose by {_peak_megabytes(limited) - before:.0f} MB")
    assert _peak_megabytes(limited) - before < 60


def test_a_seat_may_hold_twenty_sockets(limited):
    party = Party.gather(limited.url)
    with ExitStack() as held:
        for _ in range(20):
            held.enter_context(stream(party.ren))
        with dial(limited.url, f"/api/v1/campaigns/{party.ren.campaign}/stream") as socket:
            extra = Line(socket)
            extra.send(token=party.ren.token)
            assert extra.hear()["detail"] == "One seat can have 20 sockets open. Close one first."
            assert extra.close_code() == 4429
        with stream(party.mika) as mika:
            assert mika.do("say", text="Room for me")["status"] == 200


def test_an_address_may_hold_a_thousand_sockets(settings):
    settings.RATE_LIMITS = True
    let_in, refusals = [], []

    async def crowd():
        closing = asyncio.Event()

        async def hold(scope, receive, send):
            let_in.append(scope["client"][0])
            await closing.wait()

        async def hear(message):
            refusals.append(message)

        door = quotas.with_few_sockets(hold)
        knocks = [{"type": "websocket", "client": (address, 0)} for address in ["::2"] * 1001 + ["127.0.0.2"]]
        held = asyncio.gather(*(door(scope, None, hear) for scope in knocks))
        await asyncio.sleep(0)
        closing.set()
        await held
        await door(knocks[0], None, hear)

    async_to_sync(crowd)()
    assert let_in == ["::2"] * 1000 + ["127.0.0.2", "::2"]
    assert refusals == [{"type": "websocket.close"}]
