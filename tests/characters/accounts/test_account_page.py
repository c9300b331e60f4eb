"""Changing a name or a password, and the list of devices."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client

from characters.accounts.devices import described
from characters.models import Device, Person
from tests.support.cast import Caller, soup

PASSWORD, NEW = "night train 1931", "a longer lantern"
_WEBKIT = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko)"
_BLINK = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36"
IPHONE = f"{_WEBKIT} Version/17.1 Mobile/15E148 Safari/604.1"


@pytest.fixture
def ren(party):
    party.ren.pages.post("/account/", {"username": "ren", "password1": PASSWORD, "password2": PASSWORD})
    return party.ren


def logged_in(username="ren", password=PASSWORD):
    browser = Client(headers={"User-Agent": IPHONE})
    browser.post("/log-in/", {"username": username, "password": password})
    return browser


def is_in(browser):
    return browser.get("/account/").status_code == 200


def other_devices(caller):
    return {each["value"]: each["aria-label"] for each in caller.page("/account/").select("[name=device]")}


def change(caller, what, **fields):
    """The errors, by field."""
    page = soup(caller.pages.post("/account/", {"change": what, **fields}))
    return {error.parent.select_one("input")["name"]: error.text for error in page.select(".errorlist")}


def change_password(caller, old=PASSWORD, new=NEW):
    return change(caller, "password", old_password=old, new_password1=new, new_password2=new)


def test_a_new_name_follows_to_each_table_that_used_the_old_one_and_has_it_free(party):
    ren, nicknamed, crowded = party.ren, Caller("Hal").found(), Caller("Renata").found()
    ren.post(f"/invites/{crowded.invite}")
    nicknamed.do("seat.rename", seat=ren.post(f"/invites/{nicknamed.invite}")["seat"], name="Red")
    assert change(ren, "name", name="Renata") == {}
    assert ren.get("/me")["name"] == "Renata"
    seats = Person.objects.get(id=ren.id).seats.order_by("created_at")
    assert [seat.name for seat in seats] == ["Renata", "Ren", "Red"]
    assert "60" in change(ren, "name", name="x" * 61)["name"]


def test_a_new_password_needs_the_old_and_signs_out_every_other_device(ren):
    phone, here = logged_in(), Device.objects.get(session=ren.pages.session.session_key)
    assert change_password(ren, old="wrong") == {"old_password": "That is not your current password."}
    assert "too short" in str(change_password(ren, new="tiny"))
    assert is_in(phone)
    assert change_password(ren) == {}
    assert [is_in(each) for each in (ren.pages, phone, logged_in(), logged_in(password=NEW))] == [
        True,
        False,
        False,
        True,
    ]
    assert not Session.objects.filter(pk=here.session_id).exists()
    assert Device.objects.get(session=ren.pages.session.session_key) == here


def test_a_new_username_needs_the_password_and_must_be_free(party, ren):
    party.mika.pages.post("/account/", {"username": "mika", "password1": NEW, "password2": NEW})
    assert list(change(ren, "username", username="Red", password="wrong")) == ["password"]
    assert "already has" in change(ren, "username", username="MIKA", password=PASSWORD)["username"]
    assert change(ren, "username", username="Red", password=PASSWORD) == {}
    assert (is_in(logged_in("red")), is_in(logged_in("ren"))) == (True, False)


def test_a_guest_has_no_password_or_username_to_change(party):
    before = Person.objects.values().get(id=party.ren.id) | {"last_login": None}
    change(party.ren, "username", username="ren", password="")
    change_password(party.ren, old="")
    assert Person.objects.values().get(id=party.ren.id) | {"last_login": None} == before


def test_devices_are_listed_and_signed_out_one_at_a_time_or_all_at_once(party, ren):
    phones = [logged_in() for _ in range(3)]
    assert list(other_devices(ren).values()) == ["Sign out Safari on an iPhone"] * 3
    first = Device.objects.get(session=phones[0].session.session_key).id
    party.mika.pages.post("/account/sign-out-others/", {"device": first})
    assert all(map(is_in, phones))
    ren.pages.post("/account/sign-out-others/", {"device": first})
    assert list(map(is_in, phones)) == [False, True, True]
    ren.pages.post("/account/sign-out-others/")
    assert list(map(is_in, [*phones, ren.pages, party.mika.pages])) == [False, False, False, True, True]
    assert other_devices(ren) == {}


def test_a_device_that_logged_out_or_whose_password_the_host_reset_is_not_listed(ren):
    logged_in().post("/log-out/")
    assert other_devices(ren) == {}
    person = Person.objects.get(id=ren.id)
    person.set_password(NEW)
    person.save()
    ren.pages = logged_in(password=NEW)
    assert other_devices(ren) == {}


def test_a_browser_that_signed_in_before_devices_were_listed_can_be_signed_out(ren):
    phone = logged_in()
    Device.objects.all().delete()
    import_module("characters.migrations.0004_devices").list_the_browsers_already_signed_in(apps, None)
    ren.pages.post("/account/sign-out-others/")
    assert not is_in(phone)


@pytest.mark.parametrize(
    ("header", "name"),
    [
        (f"{_WEBKIT} Mobile/15E148", "An app's browser on an iPhone"),
        (f"{_WEBKIT} CriOS/120.0 Mobile/15E148 Safari/604.1", "Chrome on an iPhone"),
        (f"Mozilla/5.0 (Linux; Android 14; Pixel 8; wv) {_BLINK}", "An app's browser on Android"),
        (f"Mozilla/5.0 (Windows NT 10.0; Win64; x64) {_BLINK} Edg/120.0", "Edge on Windows"),
        ("Mozilla/5.0 (X11; Linux x86_64; rv:121.0) Gecko/20100101 Firefox/121.0", "Firefox on Linux"),
        ("", "A browser"),
    ],
)
def test_a_device_is_named_as_its_owner_would_know_it(header, name):
    assert described(header) == name
