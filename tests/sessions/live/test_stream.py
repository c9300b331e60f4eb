"""The API's WebSocket, and the page's."""

import json
from contextlib import contextmanager
from uuid import uuid4

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.cast import Caller


def heard(socket):
    return json.loads(socket.recv(timeout=20))


def entries_until(socket, last_text):
    entries = []
    while not (entries and entries[-1]["text"] == last_text):
        entries += heard(socket).get("entries", [])
    return entries


@contextmanager
def stream(caller, **greeting):
    with connect(f"ws{caller.url[4:]}/api/v1/campaigns/{caller.campaign}/stream", proxy=None) as socket:
        socket.send(json.dumps({"token": caller.token, **greeting}))
        yield socket


def page_socket(caller, origin):
    cookie = {"Cookie": f"pulsetable_session={caller.pages.cookies['pulsetable_session']}"}
    return connect(
        f"ws{caller.url[4:]}{caller.table}socket/", origin=origin, additional_headers=cookie, proxy=None
    )


def test_a_stream_starts_with_no_backlog_and_a_secret_sends_it_no_frame(live_party):
    with stream(live_party.mika) as socket:
        assert heard(socket) == {"ready": True}
        live_party.ren.do("say", text="Secret", audience="gm")
        (said,) = live_party.ren.do("say", text="Open")
        (sent,) = heard(socket)["entries"]
        assert sent == said


def test_a_stream_catches_up_from_a_cursor_once_and_in_order(live_party):
    cursor = live_party.mika.log()[-1]["id"]
    with stream(live_party.ren) as writer:
        for number in range(250):
            writer.send(json.dumps({"id": str(uuid4()), "action": "say", "text": f"n{number}"}))
        entries_until(writer, "n249")
    with stream(live_party.mika, after=cursor) as socket:
        live_party.ren.do("say", text="n250")
        assert [entry["text"] for entry in entries_until(socket, "n250")] == [f"n{n}" for n in range(251)]


def test_a_command_on_the_stream_is_answered_apart_and_happens_once(live_party):
    command = {"id": str(uuid4()), "action": "roll", "expression": "d20"}
    with stream(live_party.ren) as socket:
        for message in (command, command, command | {"expression": "d6"}, {"id": "x"}, "nonsense"):
            socket.send(json.dumps(message))
        answers = []
        while len(answers) < 5:
            answers += [message for message in [heard(socket)] if "status" in message]
    assert [(each["command"], each["status"]) for each in answers] == [
        *((command["id"], status) for status in (200, 200, 409)),
        ("x", 422),
        (None, 422),
    ]
    assert [entry["kind"] for entry in live_party.gm.log()].count("roll") == 1


def test_a_stream_is_turned_away_with_the_reason(live_party):
    outsider = Caller("Olga", live_party.gm.url)
    outsider.campaign = live_party.gm.campaign
    secret = live_party.ren.do("say", text="Secret", audience="self")[0]["id"]
    for caller, greeting, status in (
        (outsider, {}, 404),
        (outsider, {"token": "pt_wrong"}, 401),
        (live_party.mika, {"after": secret}, 422),
    ):
        with stream(caller, **greeting) as socket:
            assert heard(socket)["status"] == status
            with pytest.raises(ConnectionClosed):
                heard(socket)


def test_removing_a_seat_ends_its_stream(live_party):
    with stream(live_party.ren) as socket:
        heard(socket)
        live_party.gm.do("seat.remove", seat=live_party.ren.seat)
        with pytest.raises(ConnectionClosed):
            heard(socket)


@pytest.mark.parametrize("origin", [None, "http://elsewhere.example"])
def test_the_pages_socket_is_for_our_own_pages(live_party, origin):
    with pytest.raises(InvalidStatus):
        page_socket(live_party.ren, origin)
    with page_socket(live_party.ren, live_party.ren.url) as socket:
        assert heard(socket) == {"ready": True}
