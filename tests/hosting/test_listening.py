"""How the server meets the system around it: its socket, its loop, and the files that it leaves."""

import asyncio
import os
import shutil
import signal
import socket
import sqlite3
import sys
from contextlib import closing

import pytest
from django.test import Client
from uvicorn.middleware.proxy_headers import _TrustedHosts

from config import server
from tests.support.cast import Party, soup
from tests.support.server import Server


@pytest.fixture
def configured(settings):
    settings.LOGGING = None  # Or uvicorn would set this process's up again.
    return lambda: server.configured(workers=1)


def test_on_windows_the_loop_is_not_the_one_that_a_failed_accept_closes(configured, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        loop = configured().get_loop_factory()
    assert loop is asyncio.SelectorEventLoop


def test_an_idle_connection_is_kept_longer_than_a_tunnels_90_seconds(configured):
    assert configured().timeout_keep_alive > 90


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
def test_an_ipv6_socket_takes_ipv4_too_and_knows_a_local_proxy_by_it(configured):
    loopback_as_ipv6 = "::ffff:127.0.0.1"
    with (
        server.listen(loopback_as_ipv6, 0) as listener,
        socket.create_connection(("127.0.0.1", listener.getsockname()[1])),
    ):
        accepted, (peer, *_) = listener.accept()
        accepted.close()
    assert peer in _TrustedHosts(configured().forwarded_allow_ips)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_once_stopped_the_database_file_alone_holds_everything_and_no_file_holds_retracted_words(
    tmp_path, ending
):
    with Server(tmp_path / "data") as running:
        ren = Party.gather(running.url).ren
        ren.do("say", text="KEPT")
        ren.do("say.retract", entry=ren.do("say", text="CANARY")[0]["id"])
        os.kill(running.process.pid, ending)
        assert running.process.wait(30) == 0
    copy = shutil.copy(running.data / "pulsetable.sqlite3", tmp_path)
    with closing(sqlite3.connect(copy)) as database:
        assert "KEPT" in "".join(database.iterdump())
    assert [file.name for file in running.data.iterdir() if b"CANARY" in file.read_bytes()] == []


def test_through_cloudflare_an_import_states_its_smaller_limit_and_the_way_round(party):
    for browser, path in ((Client(), "/import/"), (party.gm.pages, f"{party.gm.table}cases/import/")):
        direct, carried = (soup(browser.get(path, headers=each)) for each in ({}, {"CF-Ray": "1"}))
        largest = [int(page.select_one("[data-largest]")["data-largest"]) for page in (direct, carried)]
        assert 90_000_000 < largest[1] < 100_000_000 < largest[0]
        assert ["on the host's computer" in page.text for page in (direct, carried)] == [False, True]
