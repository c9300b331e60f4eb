"""Sockets to a real server, as a program and as a page open them."""

import json
from contextlib import contextmanager
from copy import copy
from urllib.parse import urlencode
from uuid import uuid4

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


class Line:
    def __init__(self, socket):
        self.socket = socket
        self.entries = []

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def hear(self, seconds=30):
        message = json.loads(self.socket.recv(seconds))
        self.entries += message.get("entries", [])
        return message

    def until(self, wanted, seconds=30):
        """The first message with this text in it."""
        while wanted not in json.dumps(message := self.hear(seconds)):
            pass
        return message

    def do(self, action, **fields):
        self.send(id=str(uuid4()), action=action, **fields)
        return self.until('"status"')

    def post(self, action, **fields):
        """As a page sends a command."""
        self.send(form=urlencode({"id": uuid4(), "action": action, **fields}))
        return self.until('"status"')

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until("nothing that is ever sent")
        return closed.value.rcvd.code


def at(server, caller):
    """The same person, calling another server."""
    twin = copy(caller)
    twin.url, twin._http = (
        server.url,
        httpx.Client(base_url=server.url, trust_env=False, verify=False, timeout=30),
    )
    return twin


def dial(url, path, **options):
    return connect(url.replace("http", "ws", 1) + path, proxy=None, max_size=None, open_timeout=30, **options)


@contextmanager
def stream(caller, url=None, after=None, **options):
    with dial(url or caller.url, f"/api/v1/campaigns/{caller.campaign}/stream", **options) as socket:
        line = Line(socket)
        line.send(token=caller.token, after=after)
        assert line.hear() == {"ready": True}
        yield line


@contextmanager
def page_socket(caller, url=None, browser=None):
    url, cookie = url or caller.url, (browser or caller.pages).cookies["pulsetable_session"]
    headers = {"Cookie": f"pulsetable_session={cookie}"}
    with dial(url, f"{caller.table}socket/", origin=url, additional_headers=headers) as socket:
        line = Line(socket)
        assert line.hear() == {"ready": True}
        yield line
