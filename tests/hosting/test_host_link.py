"""The single-use link that lets the host in."""

import os
from datetime import timedelta

import httpx
import pytest
from django.test import Client
from django.utils import timezone

from characters.accounts import hosting
from characters.models import Host, Person
from sessions.campaigns import housekeeping
from tests.support.cast import Caller
from tests.support.forks import Forked
from tests.support.server import PULSETABLE, ROOT, Server, pulsetable
from tests.support.tunnels import Terminal

pytestmark = pytest.mark.django_db


def new_link():
    return f"/host/{hosting.new_key()}/"


def test_the_first_use_marks_the_browsers_person_and_later_ones_sign_in_as_them(party):
    party.gm.pages.post(new_link())
    assert Host.objects.get().person_id == party.gm.id
    for browser in (Client(), party.ren.pages):
        browser.post(new_link())
        assert browser.get(f"{party.gm.table}seats/").status_code == 200
    assert (Host.objects.get().person_id, Person.objects.count()) == (party.gm.id, 3)


def test_with_sign_ups_closed_it_makes_a_host_who_can_start_a_campaign_and_is_never_cleared(client, settings):
    settings.SIGN_UPS = False
    client.post(new_link())
    housekeeping.tidy(timezone.now() + timedelta(days=31))
    assert client.post("/", {"title": "Mine", "name": "Gail", "game": "tva"}).status_code == 302


def test_looking_does_not_use_it_up_and_it_works_once(client):
    link = new_link()
    assert [client.get(link).status_code, Person.objects.count()] == [200, 0]
    assert client.post(link).url == client.get(link).url == "/"
    latecomer = Client()
    assert [latecomer.get(link).status_code, latecomer.post(link).status_code] == [404, 404]
    assert ("pulsetable_session" in latecomer.cookies, Person.objects.count()) == (False, 1)


def test_a_newer_link_or_a_day_ends_it_and_it_is_not_stored(client):
    older, newer = new_link(), new_link()
    assert newer.split("/")[2] not in repr(Host.objects.values().get())
    assert client.post(older).status_code == 404
    Host.objects.update(link_made_at=timezone.now() - timedelta(hours=24, seconds=1))
    assert client.post(newer).status_code == 404


def test_once_the_host_deletes_their_account_the_next_link_marks_another():
    first, second = Caller("Gail"), Caller("Ren")
    first.pages.post(new_link())
    first.pages.post("/account/delete/", {"confirm": "delete"})
    second.pages.post(new_link())
    assert Host.objects.get().person_id == second.id


def follow(link):
    """A new browser, which presses the link's button."""
    browser = httpx.Client(trust_env=False, verify=False, timeout=30, follow_redirects=True)
    browser.post(
        link, headers={"X-CSRFToken": browser.get(link).cookies["pulsetable_csrf"]}
    ).raise_for_status()
    browser.headers["X-CSRFToken"] = browser.cookies["pulsetable_csrf"]
    return browser


def test_only_a_terminal_is_shown_it_and_it_brings_the_host_to_their_campaigns_under_another_name(tmp_path):
    with Terminal() as terminal, Server(tmp_path, terminal=terminal, PULSETABLE_LOG_LEVEL="debug") as server:
        first = terminal.host_link
        follow(first).post(server.url, data={"title": "Trieste", "name": "Gail", "game": "tva"})

        options = ["host-link", "--data", tmp_path, "--port", server.port]
        piped = pulsetable(*options)
        assert (piped.returncode, piped.stdout, "only to a terminal" in piped.stderr) == (1, "", True)
        with Terminal() as other:
            assert (
                Forked([*PULSETABLE, *options], cwd=ROOT, env=os.environ, stdout=other, stderr=other).wait()
                == 0
            )
            second = other.host_link
        browser = follow(second.replace("127.0.0.1", "localhost"))
        assert "Trieste" in browser.get(f"http://localhost:{server.port}/").text
        assert "POST /host/<slug:key>/" in server.errors
        assert [link for link in (first, second) if link.split("/")[-2] in server.errors] == []
