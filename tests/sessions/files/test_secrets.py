"""A file holds what its reader could see at the table, and no more."""

import json
import re

from sessions.models import Campaign, Seat
from tests.support import props
from tests.support.cast import Caller
from tests.support.moving import claimed, exported, imported


def canaries(file):
    return set(re.findall(r"CANARY(\w+)", json.dumps(file)))


def keep_secrets(party):
    gm, ren, mika = party.gm, party.ren, party.mika
    ren.do("say", text="CANARYopen")
    ren.do("say", text="CANARYwhisper", to=[mika.seat])
    ren.do("say", text="CANARYtogm", audience="gm")
    ren.do("roll", expression="1d6 CANARYself", audience="self")
    ren.do("roll", expression="1d6 CANARYblind", audience="blind")
    ren.do("roll.save", name="CANARYbutton", expression="1d6")
    ren.call("PUT", f"/characters/{ren.character}/notes/notes", {"text": "CANARYnotes", "revision": 0})
    ren.post(f"/campaigns/{ren.campaign}/safety/boundaries", kind="veil", text="CANARYveil")
    gm.do("tva.set_threshold", level=9, note="CANARYthreshold")
    props.prepare(gm, "note", "CANARYhidden", image=props.upload(gm, props.picture()).json()["id"])
    gm.do("prop.reveal", prop=props.prepare(gm, text="CANARYhandout", gm_text="CANARYback"), to=[mika.seat])
    party.dive().gm.do("tva.change_static", by=5)


def test_each_file_holds_its_readers_secrets_and_nobody_elses(party):
    keep_secrets(party)
    watcher = Caller("Sol").watch(party.gm)
    gms, rens, mikas, watchers = files = [
        exported(each) for each in (party.gm, party.ren, party.mika, watcher)
    ]
    assert canaries(gms) == {
        "open",
        "veil",
        "togm",
        "blind",
        "notes",
        "threshold",
        "hidden",
        "handout",
        "back",
    }
    assert canaries(rens) == {"open", "veil", "togm", "whisper", "self", "button", "notes"}
    assert canaries(mikas) == {"open", "veil", "whisper", "handout"}
    assert canaries(watchers) == {"open"}

    assert (gms["campaign"]["scenes"]["tva"]["static"], len(gms["images"])) == (5, 1)
    for file in (rens, mikas, watchers):
        assert "static" not in json.dumps(file).lower().replace("open_static", "")
        assert file["images"] == []

    pending = [secret for seat in Seat.objects.all() for secret in seat.dice_secrets.values()]
    keys = [*pending, Campaign.objects.get().invite, party.gm.id, party.ren.id, party.ren.link.split("/")[-2]]
    assert not [key for key in keys if key in json.dumps(files)]


def test_secrets_stay_with_their_seats_after_a_move(party):
    keep_secrets(party)
    gm = imported(exported(party.gm))
    assert canaries(exported(claimed(gm, "Ren"))) == {"open", "veil", "togm", "notes"}
    assert canaries(exported(claimed(gm, "Mika"))) == {"open", "veil", "handout"}


def test_a_characters_file_is_for_its_player_and_their_gm(party):
    path = f"/characters/{party.ren.character}/export"
    callers = (party.ren, party.gm, party.mika, Caller("Olga"))
    assert [caller.call("GET", path).status_code for caller in callers] == [200, 200, 403, 404]


def test_an_outsider_gets_no_campaign_file(party):
    olga = Caller("Olga")
    assert olga.call("GET", f"/campaigns/{party.gm.campaign}/export").status_code == 404
    assert olga.pages.get(f"{party.gm.table}files/campaign.json").status_code == 404
