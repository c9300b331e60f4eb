from uuid import uuid4

from django.test import Client

from tests.support.cast import soup


def on_the_invite(gm):
    return [each.text for each in soup(Client().get(f"/join/{gm.invite}/")).select(".pitch")]


def test_the_invite_carries_the_gms_pitch_as_text_until_it_is_taken_off(party):
    gm = party.gm
    assert on_the_invite(gm) == []
    form = {"id": uuid4(), "action": "campaign.configure", "pitch": " Noir on a <b>train</b>.\r\nFridays. "}
    gm.pages.post(f"{gm.table}seats/", form)
    assert on_the_invite(gm) == ["Noir on a <b>train</b>. Fridays."]
    assert gm.get(f"/campaigns/{gm.campaign}")["pitch"].endswith("Fridays.")
    gm.do("campaign.configure", pitch="")
    assert on_the_invite(gm) == []
