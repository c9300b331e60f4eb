from django.test import Client

from tests.support.cast import soup

PASSWORD = {"password1": "night train 1931", "password2": "night train 1931"}


def test_a_guests_private_link_opens_everything_on_another_device(party):
    link = party.ren.page("/account/").select_one("#shared-link")["value"]
    phone = Client()
    assert "Go on as Ren" in phone.get(link).text
    assert phone.get(party.ren.table).status_code == 404
    phone.post(link)
    assert "Okafor" in soup(phone.get("/")).text


def test_replacing_the_link_signs_other_devices_out(party):
    lost = Client()
    lost.post(party.ren.link)
    party.ren.pages.post("/account/new-link/")
    assert (lost.get(party.ren.table).status_code, lost.get(party.ren.link).status_code) == (404, 404)
    assert party.ren.page().h1.text == "The Trieste Files"


def test_a_guest_adds_a_password_and_keeps_everything(party):
    assert party.ren.pages.post("/account/", {"username": "Ren.O", **PASSWORD}).url == "/"
    laptop = Client()
    laptop.post("/log-in/", {"username": "REN.o", "password": PASSWORD["password1"]})
    assert "You play Okafor" in soup(laptop.get("/")).text
    assert Client().get(party.ren.link).status_code == 404


def test_a_taken_username_is_refused_and_kept_in_its_field(party):
    party.ren.pages.post("/account/", {"username": "sam", **PASSWORD})
    page = soup(party.mika.pages.post("/account/", {"username": "Sam", **PASSWORD}))
    assert "Someone here already has that username" in page.select_one(".errorlist").text
    assert page.select_one("[name=username]")["value"] == "Sam"
