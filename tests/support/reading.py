"""Reading the chronicle as its users do."""

import csv
import io
from urllib.parse import urlencode, urlsplit

from asgiref.sync import async_to_sync

from sessions.chronicle.discord.posting import post_one_each


def sessions(caller):
    return caller.get(f"/campaigns/{caller.campaign}/sessions")["sessions"]


def recap(caller, index=-1):
    return caller.get(f"/campaigns/{caller.campaign}/sessions/{sessions(caller)[index]['id']}")


def browse(caller, **query):
    return caller.get(f"/campaigns/{caller.campaign}/chronicle?{urlencode(query)}")


def found(caller, **query):
    return [entry["text"] for entry in browse(caller, order="oldest", **query)["entries"]]


def moment(caller, part, number):
    return caller.get(f"/campaigns/{caller.campaign}/replays/{part}?moment={number}")


def share(gm, **fields):
    """The link's path."""
    return urlsplit(gm.post(f"/campaigns/{gm.campaign}/shares", **fields)["url"]).path


def export(caller, name):
    """With no name, the campaign file."""
    response = caller.call("GET", f"/campaigns/{caller.campaign}/export/{name}".rstrip("/"))
    assert response.status_code == 200

    async def whole():
        return b"".join([part async for part in response])

    return async_to_sync(whole)().decode()


def rolls(caller):
    return list(csv.DictReader(io.StringIO(export(caller, "rolls").removeprefix("\ufeff"))))


def webhook(gm, method="GET", **body):
    return gm.call(method, f"/campaigns/{gm.campaign}/webhook", body or None)


def connect(gm, discord, **choices):
    assert webhook(gm, "PUT", url=discord.url, **choices).status_code == 200
    post_all()


def post_all():
    """What a worker does each second."""
    while post_one_each():
        pass
