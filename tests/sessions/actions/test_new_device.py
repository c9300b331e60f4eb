"""A player who lost their device takes a new seat."""

import pytest

from tests.support import props
from tests.support.cast import Caller
from tests.support.moving import every_row, exported


@pytest.fixture
def phone(party):
    return Caller("Ren").join(party.gm)


def names(caller):
    return [seat["name"] for seat in caller.get(f"/campaigns/{caller.campaign}")["seats"]]


def test_a_replacing_seat_gets_the_name_the_rolls_and_the_props_but_no_secret(party, phone):
    gm, lost, mika = party.gm, party.ren, party.mika
    lost.do("roll.save", name="Spot", expression="1d20")
    phone.do("roll.save", name="Hide", expression="1d6")
    gm.do("prop.reveal", prop=props.prepare(gm, title="The telegram"), to=[lost.seat])
    mika.do("say", text="/w Ren CANARY")
    lost.do("roll", expression="1d6 CANARY", audience="self")
    lost.do("say", text="CANARY", audience="gm")

    gm.do("seat.hand_over", character=lost.character, seat=phone.seat, replacing=lost.seat)
    mika.do("say", text="/w Ren Welcome back")

    file = exported(phone)
    assert names(gm) == ["Gail", "Mika", "Ren"]
    assert [roll["name"] for roll in file["seats"][-1]["saved_rolls"]] == ["Spot", "Hide"]
    assert [prop["title"] for prop in file["props"]] == ["The telegram"]
    assert file["entries"][-1]["text"] == "Welcome back"
    assert "CANARY" not in str(file)
    assert lost.call("GET", f"/campaigns/{gm.campaign}").status_code == 404


def test_a_plain_hand_over_moves_only_the_character(party, phone):
    party.ren.do("roll.save", name="Spot", expression="1d20")
    party.gm.do("seat.hand_over", character=party.ren.character, seat=phone.seat)
    assert names(party.gm) == ["Gail", "Ren", "Mika", "Ren (2)"]
    assert exported(phone)["seats"][-1]["saved_rolls"] == []


def test_a_character_that_is_handed_over_can_still_pass_on_what_it_holds(party, phone):
    gm, ren = party.gm, party.ren
    key = props.prepare(gm, "item", "The key")
    gm.do("prop.give", prop=key, holder=ren.character)
    gm.do("prop.reveal", prop=props.prepare(gm, title="The telegram"), to=[ren.seat])
    gm.do("seat.hand_over", character=ren.character, seat=phone.seat)
    assert props.library(phone) == ["The key"]
    phone.do("prop.give", prop=key, holder=party.mika.character)
    assert props.library(party.mika) == ["The key"]


def test_only_the_seat_that_the_gm_saw_is_replaced(party, phone):
    gm, lost, sol = party.gm, party.ren, Caller("Sol").join(party.gm)
    gm.do("seat.hand_over", character=lost.character, seat=sol.seat)
    refusal = gm.refused("seat.hand_over", character=lost.character, seat=phone.seat, replacing=lost.seat)
    assert refusal == "Okafor has moved to Sol meanwhile."


def test_a_seat_is_renamed_by_its_person_or_the_gm_and_never_to_pass_for_another(party, phone):
    assert "already called" in phone.refused("seat.rename", name="ＭＩＫＡ")
    party.mika.refused("seat.rename", 403, seat=phone.seat, name="Oaf")
    assert phone.do("seat.rename", name="Renata")[0]["facts"] == {"was": "Ren (2)"}
    party.gm.do("seat.rename", seat=party.mika.seat, name="Mikaela")
    assert names(phone) == ["Gail", "Ren", "Mikaela", "Renata"]


def test_deleting_an_account_erases_its_earlier_names_too(party):
    party.ren.do("seat.rename", name="CANARY")
    party.ren.do("seat.rename", name="Renata")
    party.ren.call("DELETE", "/me")
    assert "CANARY" not in str(every_row())


def test_a_gm_cannot_take_a_players_place(party):
    gm, ren = party.gm, party.ren
    assert "your own seat" in gm.refused(
        "seat.hand_over", character=ren.character, seat=gm.seat, replacing=ren.seat
    )
