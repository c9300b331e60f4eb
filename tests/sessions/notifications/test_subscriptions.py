import pytest
from django.test import Client

from sessions.models import Subscription
from tests.sessions.notifications.rounds import MESSAGE, let_pass, notify_all, whisper
from tests.support.cast import soup
from tests.support.push import TOPICS, Phone, tunnel_file
from tests.support.reading import export

PASSWORD = {"username": "ren", "password1": "a long lantern", "password2": "a long lantern"}


def page_of(caller):
    return f"{caller.table}notifications/"


def another_browser(caller):
    browser = Client()
    browser.post(caller.link)
    return browser


ENDINGS = {
    "turning it off": lambda party: party.ren.pages.post(f"{page_of(party.ren)}off/"),
    "logging out": lambda party: party.ren.pages.post("/log-out/"),
    "someone else signing in": lambda party: party.ren.pages.post(party.mika.link),
    "leaving": lambda party: party.ren.pages.post(f"{party.ren.table}leave/"),
    "being removed": lambda party: party.gm.do("seat.remove", seat=party.ren.seat),
    "deleting the account": lambda party: party.ren.pages.post("/account/delete/", {"confirm": "delete"}),
    "deleting the campaign": lambda party: party.gm.pages.post(
        f"{party.gm.table}files/", {"confirm": "delete"}
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_subscription_is_forgotten_at_once_on(party, phone, ending):
    assert Subscription.objects.count() == 1
    ENDINGS[ending](party)
    assert Subscription.objects.count() == 0


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_the_service_has_dropped_is_forgotten(party, push, phone, status):
    push.answers = [(status, {})]
    whisper(party)
    notify_all()
    assert "Off for this device" in party.ren.page(page_of(party.ren)).text


@pytest.mark.parametrize(("path", "fields"), [("/account/", PASSWORD), ("/account/new-link/", {})])
def test_a_new_key_to_the_account_silences_every_device_but_this_one(party, push, phone, path, fields):
    lost = push.subscribe(party.ren, browser=another_browser(party.ren))
    notify_all()
    party.ren.pages.post(path, fields)
    whisper(party)
    notify_all()
    assert (phone.shown, lost.shown, Subscription.objects.count()) == ([MESSAGE], [], 1)


def test_it_waits_while_the_server_is_not_shared_and_ends_when_the_address_changes(
    party, phone, settings, tmp_path
):
    settings.TUNNEL_FILE.unlink()
    whisper(party)
    notify_all()
    assert phone.shown == []
    tunnel_file(tmp_path)
    notify_all()
    assert phone.shown == [MESSAGE]
    tunnel_file(tmp_path, "https://new.example.org")
    whisper(party)
    let_pass(60)
    assert (phone.shown, Subscription.objects.count()) == ([MESSAGE], 0)


def test_a_service_that_the_host_no_longer_allows_is_not_called(party, push, phone, settings):
    settings.PUSH_ORIGINS = []
    whisper(party)
    notify_all()
    assert (len(push.requests), Subscription.objects.count()) == (1, 0)


@pytest.mark.parametrize("origin", ["https://some-words.trycloudflare.com", "http://table.example.org"])
def test_none_is_offered_or_taken_where_the_address_will_not_do(party, push, tmp_path, origin):
    tunnel_file(tmp_path, origin)
    assert "Not on this server yet" in party.ren.page(page_of(party.ren)).text
    response = party.ren.pages.post(page_of(party.ren), Phone(push.origin).fields | {"topics": TOPICS})
    assert (response.status_code, Subscription.objects.count()) == (422, 0)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"endpoint": "https://push.example.org/a"}, "not one that the server sends to"),
        ({"endpoint": "x" * 2001}, "at most 2000 characters"),
        ({"endpoint": ""}, "gave no"),
        ({"p256dh": "B" + "A" * 86}, "no keys that can be used"),
        ({"p256dh": "é"}, "no keys that can be used"),
        ({"auth": "short"}, "no keys that can be used"),
        ({"topics": []}, "Tick at least one"),
    ],
)
def test_a_bad_subscription_is_refused_with_its_cause_and_the_ticks_are_kept(party, push, fields, said):
    sent = Phone(push.origin).fields | {"topics": ["whispers"]} | fields
    page = soup(party.ren.pages.post(page_of(party.ren), sent))
    assert said in page.select_one(".errorlist").text
    assert [box["value"] for box in page.select("[name=topics][checked]")] == sent["topics"]
    assert not Subscription.objects.exists()


def test_changing_the_ticks_greets_nobody_again_and_loses_no_news(party, phone):
    whisper(party)
    party.ren.pages.post(page_of(party.ren), phone.fields | {"topics": ["whispers"]})
    notify_all()
    assert (phone.shown, Subscription.objects.get().topics) == ([MESSAGE], ["whispers"])


def test_a_seat_notifies_ten_devices_and_no_more(party, push):
    phones = [push.subscribe(party.ren, browser=another_browser(party.ren)) for _ in range(10)]
    refused = party.ren.pages.post(page_of(party.ren), Phone(push.origin).fields | {"topics": TOPICS})
    assert "A seat can notify 10 devices" in refused.text
    whisper(party)
    notify_all()
    assert [phone.shown for phone in phones] == [[MESSAGE]] * 10


def test_a_subscription_is_in_no_export_and_on_nobody_elses_page(party, phone):
    pages = [
        party.gm.pages.get(page_of(party.gm)).text,
        another_browser(party.ren).get(page_of(party.ren)).text,
    ]
    assert phone.path not in "".join([*pages, export(party.gm, ""), export(party.ren, "")])
