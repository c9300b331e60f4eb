"""A player with no key to their seat knocks, and the GM lets them in."""

import json
from copy import copy
from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from characters.models import Person
from sessions.campaigns import housekeeping, knocking
from sessions.live.live_table import LiveTable
from sessions.live.readers import PageReader
from sessions.models import Knock, Seat, Subscription
from tests.support import props
from tests.support.cast import Caller, soup
from tests.support.knocks import Stranger, keep_secrets, knocks_at
from tests.support.moving import exported, imported


def seats_at(caller):
    return {seat["name"]: seat for seat in caller.get(f"/campaigns/{caller.campaign}")["seats"]}


def minutes_later(minutes):
    return mock.patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(minutes=minutes))


def test_the_invite_offers_a_way_back_even_at_a_locked_table(party, client):
    party.gm.do("campaign.configure", locked=True)
    offer = soup(client.get(f"/join/{party.gm.invite}/")).find("a", href=Stranger(party.gm).way_back)
    assert offer.text == "I already have a seat"
    assert Stranger(party.gm).knock(party.ren).let_in().file()


def test_both_screens_show_the_word_and_no_other_does(party):
    phone = Stranger(party.gm).knock(party.ren)
    assert party.gm.page().select_one("#knocks .word").text == phone.word
    assert party.gm.page(f"{party.gm.table}seats/knocks/").select_one(".word").text == phone.word
    assert not party.ren.page().select(".word")
    assert phone.file() is None


def test_a_knock_reaches_the_gms_open_page_alone_and_leaves_it_when_it_runs_out(party):
    table = LiveTable(party.gm.campaign)
    gm, mika = readers = [PageReader(each.seat, 0) for each in (party.gm, party.mika)]
    table.frames_for(readers)
    phone = Stranger(party.gm).knock(party.ren)
    frames, _ = table.frames_for(readers)
    assert mika not in frames
    assert phone.word in json.loads(frames[gm])["panels"]["knocks"]["html"]
    with minutes_later(11):
        table.recount_who_is_here()
        assert json.loads(table.frames_for(readers)[0][gm])["panels"]["knocks"]["html"] == ""


def test_the_new_seat_has_the_old_ones_name_character_library_and_saved_rolls(party):
    gm, ren = party.gm, party.ren
    ren.do("roll.save", name="Spot", expression="1d20")
    gm.do("prop.reveal", prop=props.prepare(gm, title="The telegram"), to=[ren.seat])
    ren.do("note.create", title="Our plan", shared=True)
    phone = Stranger(gm).knock(ren).let_in()

    file, seat = json.loads(phone.file()), seats_at(gm)["Ren"]
    assert (seat["id"], seat["character"]) == (phone.seat, ren.character) != (ren.seat, ren.character)
    assert [roll["name"] for roll in file["seats"][-1]["saved_rolls"]] == ["Spot"]
    assert {prop["title"]: prop["author"] for prop in file["props"]} == {
        "The telegram": None,
        "Our plan": phone.seat,
    }
    assert phone.pages.get(phone.way_back).url == gm.table


def test_a_gm_who_knocks_gets_nothing_that_a_gm_may_not_read(party):
    soul, elsewhere = keep_secrets(party)
    puppet = Stranger(party.gm).knock(party.ren).let_in()

    table = party.gm.table
    pages = ["/", "/account/", table, f"{table}library/", f"{table}library/search/?q=secret"]
    pages += [
        f"/characters/{party.ren.character}/",
        f"/characters/{party.ren.character}/files/character.json",
    ]
    for page in pages:
        response = puppet.pages.get(page)
        assert response.status_code == 200
        assert b"SECRET" not in response.getvalue(), page
    assert "SECRET" not in puppet.file()
    assert puppet.pages.get(f"/characters/{soul}/").status_code == 404
    assert puppet.pages.get(elsewhere.table).status_code == 404
    assert "SECRET past" in str(party.ren.get(f"/characters/{soul}"))


def test_the_old_seat_ends_and_the_table_is_told(party):
    phone = Stranger(party.gm).knock(party.ren).let_in()
    told = party.mika.log()[-1]
    assert (told["speaker"], told["text"]) == ("Ren", "Knocked from another device, and the GM let them in.")
    assert party.ren.send("say", text="Still here").status_code == 404
    assert list(seats_at(party.gm)) == ["Gail", "Mika", "Ren"]
    party.mika.do("say", text="/w Ren Welcome back")
    assert "Welcome back" in phone.file()
    assert "old private link" in phone.file()
    assert "old private link" not in str(party.gm.log())


def test_the_old_seats_notifications_end_with_it(party):
    for each in (party.ren, party.mika):
        log_in = each.pages.session.session_key
        Subscription.objects.create(seat_id=each.seat, log_in_id=log_in, topics=[], position=0)
    Stranger(party.gm).knock(party.ren).let_in()
    assert list(Subscription.objects.values_list("seat", flat=True)) == [party.mika.seat]


def test_a_campaign_with_a_knock_in_it_can_be_moved(party):
    Stranger(party.gm).knock(party.ren).let_in()
    assert sorted(seats_at(imported(exported(party.gm)))) == ["Gail", "Mika", "Ren"]


def test_a_spectator_comes_back_as_one(party):
    zoe = Caller("Zoë").watch(party.gm)
    phone = Stranger(party.gm).knock(zoe).let_in()
    assert Seat.objects.get(id=phone.seat).role == "spectator"


@pytest.mark.parametrize(
    "change", [{"action": "seat.role", "role": "gm"}, {"action": "seat.remove"}], ids=["a GM's", "removed"]
)
def test_nobody_can_knock_for_a_gms_seat_or_a_removed_one_even_if_it_became_so_meanwhile(party, change):
    gm, ren, change = party.gm, party.ren, dict(change)
    early = Stranger(gm).knock(ren).knock_id
    gm.do(change.pop("action"), seat=ren.seat, **change)
    assert "run out" in gm.refused("knock.let_in", knock=early)
    late = Stranger(gm).knock(ren)
    assert "can't be knocked for" in late.answer.text
    assert [button.text for button in late.answer.select("[name=seat]")] == ["I am Mika"]
    assert knocks_at(gm) == []


def test_a_knock_at_another_table_is_not_this_gms_to_answer(party):
    knock = Stranger(party.gm).knock(party.ren).knock_id
    Caller("Otto").found().refused("knock.let_in", knock=knock)


def test_rivals_for_a_seat_get_different_words_and_only_one_gets_in(party):
    with mock.patch.object(knocking, "secrets", choice=min):
        true, false = (Stranger(party.gm).knock(party.ren) for _ in range(2))
    assert true.word != false.word
    rival = false.knock_id
    true.let_in()
    party.gm.refused("knock.let_in", knock=rival)
    assert false.file() is None


def test_knocking_twice_is_one_knock_and_it_can_be_taken_back(party):
    phone = Stranger(party.gm).knock(party.ren)
    assert phone.word == copy(phone).knock(party.ren).word
    phone.knock(party.mika)
    assert [knock["seat"] for knock in knocks_at(party.gm)] == [party.mika.seat]
    phone.pages.post(phone.way_back, {"take_back": ""})
    assert knocks_at(party.gm) == []


def test_whoever_is_turned_away_is_told_and_nobody_else_is(party):
    phone, before = Stranger(party.gm).knock(party.ren), party.mika.log()
    asking = {"headers": {"HX-Request": "true"}}
    assert phone.pages.get(phone.way_back, **asking).status_code == 204
    party.gm.do("knock.turn_away", knock=phone.knock_id)
    assert phone.pages.get(phone.way_back, **asking)["HX-Refresh"] == "true"
    assert "did not let you in" in phone.pages.get(phone.way_back).text
    assert (party.mika.log(), knocks_at(party.gm)) == (before, [])


def test_whoever_takes_a_new_seat_while_knocking_gets_no_second(party):
    phone = Stranger(party.gm).knock(party.ren)
    phone.pages.post(f"/join/{party.gm.invite}/", {"name": "Sam"})
    assert "taken a seat, as Sam" in party.gm.refused("knock.let_in", knock=phone.knock_id)


def test_a_knock_expires_after_ten_minutes_and_is_cleared_with_its_guest(party):
    phone = Stranger(party.gm).knock(party.ren)
    knock, people = phone.knock_id, Person.objects.count()
    with minutes_later(9):
        assert len(knocks_at(party.gm)) == 1
    with minutes_later(10):
        assert "run out" in party.gm.refused("knock.let_in", knock=knock)
        assert "was not answered" in phone.pages.get(phone.way_back).text
    housekeeping.tidy(timezone.now() + timedelta(days=31))
    assert (Knock.objects.count(), Person.objects.count()) == (0, people - 1)


def test_one_address_may_knock_twenty_times_in_five_minutes(party, settings):
    settings.RATE_LIMITS, phone = True, Stranger(party.gm)
    with mock.patch("characters.plumbing.rates.time", **{"time.return_value": 0}):
        assert all(phone.knock(party.ren).word for _ in range(20))
        assert "more than 20 knocks in 300 seconds" in Stranger(party.gm).knock(party.ren).answer.text


def test_twelve_knocks_may_wait_and_a_new_invite_ends_them(party):
    assert all(Stranger(party.gm).knock(party.ren).word for _ in range(12))
    assert "12 knocks are waiting" in Stranger(party.gm).knock(party.ren).answer.text
    party.gm.post(f"/campaigns/{party.gm.campaign}/invite")
    assert knocks_at(party.gm) == []


def test_a_knock_gets_through_when_sign_ups_are_closed(party, settings):
    settings.SIGN_UPS = False
    assert Stranger(party.gm).knock(party.ren).let_in().file()
    assert Stranger(party.gm).paste(party.mika.link).status_code == 302
