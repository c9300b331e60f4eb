"""Closing sign-ups, resetting a password, and logs that keep secrets."""

import logging
import re

import httpx
import pytest
from django.db import OperationalError
from django.test import Client

from characters.models import Person
from config.logs import DiscreetFormatter
from tests.support.cast import Party
from tests.support.server import Server, pulsetable
from tests.support.sockets import page_socket


@pytest.fixture
def closed(party, settings):
    settings.SIGN_UPS = False
    return party


@pytest.mark.parametrize("path", ["/", "/games/tva/practice/", "/games/tva/build/", "/api/v1/guests"])
def test_with_sign_ups_closed_a_stranger_cannot_become_a_guest(closed, path):
    response = Client().post(path, {"title": "Mine", "name": "Sam", "game": "tva"})
    assert response.status_code == 403
    assert "Sign-ups are closed" in response.text
    assert Person.objects.count() == 3


def test_with_sign_ups_closed_an_invite_still_seats_a_stranger(closed):
    assert Client().post(f"/join/{closed.gm.invite}/", {"name": "Sam"}).status_code == 302
    assert "Sam" in [seat["name"] for seat in closed.gm.get(f"/campaigns/{closed.gm.campaign}")["seats"]]


def test_with_sign_ups_closed_those_who_are_in_carry_on(closed):
    assert closed.ren.pages.post("/", {"title": "Mine", "name": "Ren", "game": "tva"}).status_code == 302
    assert closed.ren.do("say", text="Hello")
    assert Client().post("/log-in/", {"username": "ren", "password": "wrong"}).status_code == 200


def test_a_visit_in_a_new_month_renews_the_cookie_and_other_visits_do_not(party):
    assert "pulsetable_session" not in party.ren.pages.get("/").cookies
    session = party.ren.pages.session
    session["renewed"] = "2001-01"
    session.save()
    assert party.ren.pages.get("/").cookies["pulsetable_session"]["max-age"] == 400 * 24 * 60 * 60


def log_in(url, username, password):
    device = httpx.Client(base_url=url, trust_env=False, verify=False, timeout=30)
    device.get("/log-in/")
    form = {
        "username": username,
        "password": password,
        "csrfmiddlewaretoken": device.cookies["pulsetable_csrf"],
    }
    return device.post("/log-in/", data=form).status_code == 302


@pytest.fixture(scope="module")
def talkative(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), PULSETABLE_LOG_LEVEL="Debug") as server:
        yield server


def test_resetting_a_password_signs_the_account_out_and_only_the_new_one_works(talkative):
    ren = Party.gather(talkative.url).ren
    ren.pages.post(
        "/account/", data={"username": "Ren", "password1": "old lantern", "password2": "old lantern"}
    )
    with page_socket(ren) as line:
        result = pulsetable("reset-password", " REN", "--data", talkative.data, typed="new lantern\n" * 2)
        assert result.returncode == 0, result.stderr
        assert line.close_code() == 4401
    assert ren.pages.get(ren.table).status_code == 404
    assert [log_in(talkative.url, "ren", password) for password in ("old lantern", "new lantern")] == [
        False,
        True,
    ]


def test_the_most_talkative_log_says_what_happened_and_holds_no_secret(talkative):
    party = Party.gather(talkative.url)
    ren = party.ren
    ren.do("say", text="CANARY", audience="self")
    ren.get(f"/campaigns/{ren.campaign}/log?q=CANARY")
    ren.pages.get(f"{ren.link}mistyped")
    log_in(talkative.url, "CANARY", "CANARY")
    with page_socket(ren) as line:
        line.socket.send("CANARY")
        line.until("not valid JSON")

    log = talkative.errors
    assert re.search(r"^[\d :-]{19} DEBUG \S+ POST /continue/<slug:key>/ answered 302$", log, re.MULTILINE)
    assert "A log-in from 127.0.0.1 failed" in log
    secrets = ["CANARY", ren.token, ren.link.split("/")[2], party.gm.invite, *ren.pages.cookies.values()]
    assert [secret for secret in secrets if secret in log] == []


def logged(caplog):
    return "\n".join(
        DiscreetFormatter().format(each) for each in caplog.records if each.levelno >= logging.ERROR
    )


def test_a_fault_is_logged_with_its_route_and_traceback_but_not_its_words(party, monkeypatch, caplog):
    def break_down(request, person):
        raise ValueError(request.path) from KeyError(person.device_key)

    monkeypatch.setattr("characters.views.accounts.come_back", break_down)
    assert Client(raise_request_exception=False).post(party.ren.link).status_code == 500
    for useful in ("POST /continue/<slug:key>/ answered 500", "in break_down", "ValueError", "KeyError"):
        assert useful in logged(caplog)
    assert party.ren.link.split("/")[2] not in logged(caplog)


def test_a_lost_database_gives_a_page_that_says_so_and_a_log_that_says_why(party, monkeypatch, caplog):
    def break_down(*arguments):
        raise OperationalError("database or disk is full\nDETAIL: CANARY")

    monkeypatch.setattr("characters.views.accounts.come_back", break_down)
    response = Client().post(party.ren.link)
    assert response.status_code == 503
    assert "Nothing that was saved is lost" in response.text
    assert "OperationalError: database or disk is full" in logged(caplog)
    assert "CANARY" not in logged(caplog)
