"""What a knock leaves behind comes back with the old link or password, and with nothing less."""

from uuid import uuid4

import pytest
from django.test import Client

from characters.models import Character, Person
from rules import NotYourRole
from sessions.commands.submit import submit
from tests.support.cast import soup
from tests.support.knocks import LEFT_BEHIND, Stranger, keep_secrets
from tests.support.moving import every_row, exported, imported

PASSWORD = "night train 1931"


def add_a_password(browser, username):
    browser.post("/account/", {"username": username, "password1": PASSWORD, "password2": PASSWORD})


def log_in(browser, username):
    assert browser.post("/log-in/", {"username": username, "password": PASSWORD}).status_code == 302


def secrets_of(stranger):
    file = stranger.file() or ""
    return [secret for secret in LEFT_BEHIND if secret in file]


def signed_in(gm, link):
    stranger = Stranger(gm)
    stranger.paste(link)
    return stranger


@pytest.fixture
def kept(party):
    return keep_secrets(party)


@pytest.fixture
def phone(party, kept):
    return Stranger(party.gm).knock(party.ren).let_in()


def test_with_no_knock_the_old_link_restores_everything_at_once(party, kept):
    phone, invite = Stranger(party.gm), f"/join/{party.gm.invite}/"
    arrived = phone.pages.post("/log-in/", {"link": party.ren.link, "next": invite}, follow=True)
    assert arrived.redirect_chain[-1][0] == party.gm.table
    assert secrets_of(phone) == LEFT_BEHIND


@pytest.mark.parametrize("key", ["pasted", "opened", "password"])
def test_after_a_knock_the_old_key_brings_back_all_the_rest(party, kept, phone, key):
    (soul, elsewhere), ren = kept, party.ren
    party.mika.do("say", text="/w Ren Since the knock")
    assert "kept aside" in phone.pages.get("/account/").text
    if key == "password":
        add_a_password(ren.pages, "ren")
        log_in(phone.pages, "ren")
    else:
        phone.paste(ren.link) if key == "pasted" else phone.pages.post(ren.link)

    assert secrets_of(phone) == LEFT_BEHIND
    assert "Since the knock" in phone.file()
    assert Character.objects.values_list("owner", "companion").get(id=ren.character) == (ren.id, soul)
    assert phone.pages.get(elsewhere.table).status_code == 200
    assert "kept aside" not in phone.pages.get("/account/").text
    assert "SECRET" not in str(exported(party.gm))
    (note,) = ren.get(f"/campaigns/{ren.campaign}/library")["props"]
    ren.do("note.edit", prop=note["id"], shared=True)


def test_the_old_key_alone_does_not_take_the_seat_from_whoever_knocked(party, phone):
    assert signed_in(party.gm, party.ren.link).file() is None
    assert phone.file()


def test_whoever_has_only_the_old_key_knocks_in_turn_and_has_their_own_secrets(party, phone):
    party.mika.do("say", text="/w Ren For the phone")
    laptop = Stranger(party.gm, party.ren.pages).knock(phone).let_in()
    assert secrets_of(laptop) == LEFT_BEHIND
    assert "For the phone" not in laptop.file()
    laptop.paste(phone.link)
    assert "For the phone" in laptop.file()


def test_the_first_link_still_works_after_two_knocks(party, phone):
    party.mika.do("say", text="/w Ren For the phone")
    tablet = Stranger(party.gm).knock(phone).let_in()
    tablet.paste(party.ren.link)
    assert secrets_of(tablet) == LEFT_BEHIND
    assert "For the phone" not in tablet.file()


def test_a_player_who_opens_the_link_of_whoever_took_their_seat_gives_them_nothing(party, phone):
    bait = phone.link
    party.ren.pages.post(bait)
    assert secrets_of(Stranger(party.gm, party.ren.pages)) == LEFT_BEHIND
    assert phone.file() is None
    assert signed_in(party.gm, bait).file() is None


def test_a_player_who_logs_in_with_a_password_that_the_knocker_chose_gives_them_nothing(party, phone):
    add_a_password(phone.pages, "bait")
    log_in(party.ren.pages, "bait")
    assert secrets_of(phone) == []


def test_a_password_added_after_the_knock_opens_everything_once_it_is_shown_the_old_link(party, phone):
    add_a_password(phone.pages, "ren")
    phone.paste(party.ren.link)
    next_week = Stranger(party.gm)
    log_in(next_week.pages, "ren")
    assert secrets_of(phone) == secrets_of(next_week) == LEFT_BEHIND
    assert Client().get(party.ren.link).status_code == 404


def test_two_accounts_stay_two_and_only_the_seat_moves(party, phone):
    add_a_password(party.ren.pages, "old")
    add_a_password(phone.pages, "new")
    own_table = phone.pages.post("/", {"title": "Mine", "name": "Ren", "game": "tva"}).url
    log_in(phone.pages, "old")
    assert secrets_of(phone) == LEFT_BEHIND
    assert phone.pages.get(own_table).status_code == 404
    log_in(other := Client(), "new")
    assert (other.get(own_table).status_code, other.get(party.gm.table).status_code) == (200, 404)


def test_what_a_guest_began_after_the_knock_comes_along(party, phone):
    own_table = phone.pages.post("/", {"title": "Mine", "name": "Ren", "game": "tva"}).url
    people = Person.objects.count()
    phone.paste(party.ren.link)
    assert phone.pages.get(own_table).status_code == 200
    assert Person.objects.count() == people - 1


def test_where_both_sit_each_keeps_their_own_seat(party, phone):
    again = party.ren.join(party.gm)
    link = phone.link
    phone.paste(party.ren.link)
    assert again.seat not in (phone.seat, None)
    assert secrets_of(signed_in(party.gm, link)) == []
    assert signed_in(party.gm, link).file()


def test_someone_elses_link_only_changes_who_is_signed_in(party, phone):
    link = phone.link
    phone.paste(party.mika.link)
    assert phone.link == party.mika.link
    assert signed_in(party.gm, link).file()


def test_a_reunited_campaign_can_be_moved_and_deleting_the_person_erases_both_seats_words(party, phone):
    phone.paste(party.ren.link)
    party.ren.do("say", text="/w Gail SECRET afterwards")
    moved = imported(exported(party.gm))
    moved.call("DELETE", f"/campaigns/{moved.campaign}")
    party.ren.call("DELETE", "/me")
    left = str(every_row())
    assert [each for each in ("reply", "roll", "note", "afterwards") if f"SECRET {each}" in left] == []


def test_what_was_said_before_the_knock_can_be_retracted_only_after_the_reunion(party):
    said, link = party.ren.do("say", text="CANARY")[0], party.ren.link
    phone = Stranger(party.gm).knock(party.ren).let_in()

    def retract():
        submit(party.gm.campaign, phone.seat, {"id": uuid4(), "action": "say.retract", "entry": said["id"]})

    with pytest.raises(NotYourRole):
        retract()
    phone.paste(link)
    assert party.ren.seat in soup(phone.pages.get(party.gm.table)).body["data-own-seats"]
    retract()
    assert "CANARY" not in str(every_row())
