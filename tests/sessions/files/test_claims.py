import pytest

from characters.models import Person
from tests.support.cast import Caller
from tests.support.moving import claimed, claims_of, exported, imported


@pytest.fixture
def gm(party):
    party.ren.do("roll", expression="1d6")
    return imported(exported(party.gm))


def test_a_claim_gives_the_seat_and_its_character_once(gm):
    key = claims_of(gm)["Ren"]["claim"]
    ren = claimed(gm, "Ren")
    assert ren.get(f"/characters/{ren.character}")["name"] == "Okafor"
    assert ren.call("POST", f"/characters/{ren.character}/retire").status_code == 204  # Only an owner may.
    assert Caller("Olga").call("POST", f"/claims/{key}").status_code == 404
    assert list(claims_of(gm)) == ["Mika"]
    assert Person.objects.placeholders().count() == 1


def test_only_a_gm_sees_the_links(gm):
    ren, key = claimed(gm, "Ren"), claims_of(gm)["Mika"]["claim"]
    assert ren.call("GET", f"/campaigns/{gm.campaign}/claims").status_code == 403
    assert key in str(gm.page(f"{gm.table}seats/"))
    assert key not in f"{ren.page()}{ren.pages.get(f'{gm.table}seats/').text}{exported(gm)}"


def test_nobody_takes_a_second_seat(gm):
    refused = gm.call("POST", f"/claims/{claims_of(gm)['Ren']['claim']}")
    assert (refused.status_code, list(claims_of(gm))) == (422, ["Ren", "Mika"])
    assert "You already sit at this table, as Gail" in refused.json()["detail"]


def test_one_who_came_by_the_invite_can_leave_and_claim_their_old_seat(gm):
    ren = Caller("Ren").join(gm)
    ren.call("POST", f"/campaigns/{gm.campaign}/leave")
    waiting = claims_of(gm)["Ren"]
    assert ren.post(f"/claims/{waiting['claim']}")["seat"] == waiting["seat"]


def test_removing_a_seat_ends_its_link(gm):
    waiting = claims_of(gm)["Ren"]
    gm.do("seat.remove", seat=waiting["seat"])
    assert Caller("Ren").call("POST", f"/claims/{waiting['claim']}").status_code == 404


def test_a_links_preview_claims_nothing_and_a_stranger_may_claim_with_sign_ups_closed(gm, client, settings):
    link, settings.SIGN_UPS = claims_of(gm)["Ren"]["link"], False
    assert "Okafor" in client.get(link).text
    assert "Ren" in claims_of(gm)
    assert client.post(link).url == gm.table
    assert "Ren" not in claims_of(gm)


def test_the_first_command_after_a_move_says_that_the_dice_have_new_secrets(gm):
    old_roll = gm.log()[-1]
    (new_roll,) = gm.do("roll", expression="1d6")
    assert [entry["kind"] for entry in gm.log()[-3:]] == ["roll", "dice.new_secrets", "roll"]
    assert "before the campaign was imported" in gm.refused("undo", command=old_roll["command"])
    assert gm.do("undo", command=new_roll["command"])


def test_a_used_link_leads_its_own_person_to_the_table_and_nobody_else(gm, client):
    link = claims_of(gm)["Ren"]["link"]
    assert "stayed behind" in client.get(link).text
    assert [client.post(link).url, client.get(link).url, client.post(link).url] == [gm.table] * 3
    assert Caller("Olga").pages.get(link).status_code == 404
