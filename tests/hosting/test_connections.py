"""A worker has ten connections to PostgreSQL and few files to spare, and a phone may take minutes over a download."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db.backends.signals import connection_created

from config.asgi import application
from sessions.models import Image
from tests.support import props
from tests.support.cast import Caller


@pytest.fixture
def opened():
    wrappers = []

    def note(connection, **_):
        wrappers.append(connection)

    connection_created.connect(note)
    yield wrappers
    connection_created.disconnect(note)


async def open_at_each_part(caller, path, opened):
    requests, counts = asyncio.Queue(), set()
    requests.put_nowait({"type": "http.request"})

    async def send(message):
        if message["type"] == "http.response.start":
            assert message["status"] == 200
        else:
            counts.add(sum(wrapper.connection is not None for wrapper in opened))

    headers = [(b"authorization", f"Bearer {caller.token}".encode())]
    scope = {"type": "http", "method": "GET", "path": f"/api/v1/campaigns/{caller.campaign}/{path}"}
    await application(scope | {"headers": headers, "query_string": b""}, requests.get, send)
    return counts


def test_no_answer_holds_a_connection_while_it_is_sent_or_after(transactional_db, opened):
    gm = Caller("Gail").found()
    image = props.upload(gm, props.picture()).json()["id"]
    Image.objects.update(content=bytes(200_000))
    props.prepare(gm, image=image)
    with ThreadPoolExecutor(1) as thread:  # A browser test may have left a loop running in this one.
        for path in ("log", f"props/images/{image}", "export", "export/markdown"):
            opened.clear()
            assert thread.submit(asyncio.run, open_at_each_part(gm, path, opened)).result() == {0}, path
            assert opened
