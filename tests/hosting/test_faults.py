"""A roll that anyone saw is saved, happens once, and reaches only its audience."""

import os
import signal

import pytest

from tests.hosting.load import Load
from tests.hosting.long_run import kill_and_start, suffer
from tests.support.cast import Party
from tests.support.faults import full_disk, stopped
from tests.support.server import Server
from tests.support.services import Services, is_open
from tests.support.sockets import page_socket, stream
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def own_services():
    with Services() as services:
        yield services


@pytest.fixture(scope="module")
def _hosted(own_services, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--workers", "2", **own_services.new_install()) as server:
        yield server


@pytest.fixture
def hosted(_hosted):
    return _hosted if _hosted.process.poll() is None else _hosted.start()


def test_killing_the_server_under_load_loses_and_doubles_nothing(tmp_path):
    with Server(tmp_path) as server, Load(server.url) as load:
        suffer(load, kill_and_start(server), times=3)
        assert load.audit()["resent"] >= 3


def test_a_killed_worker_is_replaced_and_its_seats_catch_up(hosted):
    with Load(hosted.url) as load:
        for worker in (killed := hosted.workers):
            load.goes_on()
            os.kill(worker, signal.SIGKILL)
        load.goes_on()
        eventually(lambda: len(set(hosted.workers) - set(killed)) == 2)
        assert load.audit()["resent"] >= 1


def test_a_crash_of_postgresql_under_load_loses_and_doubles_nothing(hosted, own_services):
    with Load(hosted.url) as load:
        load.goes_on()
        with stopped(own_services.postgres):
            refused = load.clients[0].caller.send("say", text="Anyone there?")
        assert refused.status_code == 503
        assert "same id" in refused.json()["detail"]
        load.goes_on()
        load.audit()


def test_play_goes_on_while_redis_is_away_and_the_bell_works_again_after(hosted, own_services):
    party = Party.gather(hosted.url)
    with Load(hosted.url) as load, page_socket(party.gm) as page:

        def is_late():
            page.send(ping=True)
            return page.until("pong").get("late")

        with stopped(own_services.redis):
            eventually(is_late)
            load.goes_on()
            with stream(party.mika) as newcomer:
                party.ren.do("say", text="Still here")
                newcomer.until("Still here")
            assert "Still here" in party.gm.page().text
        eventually(lambda: not is_late())
        load.goes_on()
        load.audit()
    assert "Redis is not answering" in hosted.errors


def test_workers_do_not_outlive_their_supervisor(hosted):
    hosted.process.kill()
    eventually(lambda: not is_open(hosted.port))
    hosted.process.wait()


def test_a_full_disk_refuses_commands_and_loses_none(tmp_path):
    with Server(tmp_path) as server, Load(server.url) as load:
        load.goes_on()
        gm = load.clients[0].caller
        with full_disk(server):
            eventually(lambda: all(client.resent for client in load.clients))
            assert gm.send("say", text="Too much").status_code == 503
            assert gm.log(), "What was saved can still be read"
        load.goes_on()
        load.audit()
        assert gm.get(f"/campaigns/{gm.campaign}/log?q=Too much")["entries"] == []
