"""A campaign's file carries the library as its reader knows it."""

import json
import re
from datetime import UTC, datetime

import pytest

from characters.models import Character, Portrait
from sessions.journal.audiences import Viewer
from sessions.library import links
from sessions.models import Campaign, Seat
from tests.support import props
from tests.support.cast import Caller
from tests.support.moving import claimed, exported, imported
from tests.support.vaults import by_title, taken_in

VAULT = {
    "Started.md": "---\nkind: case\nplot: CANARYcasekey\n---\nGo.",
    "Porter.md": "---\nkind: card\naliases: [CANARYalias]\nage: CANARYkey\n---\n"
    "Serves [[CANARYtraitor|someone]], holds [[Key]], likes [[Okafor]]. ![[face.png]] %%CANARYback ![[plan.png]] [[Key]]%%",
    "CANARYtraitor.md": "---\nkind: card\n---\n[[Porter]]",
    "Key.md": "---\nkind: item\n---\nCANARYkeytext",
    "face.png": props.picture(),
    "plan.png": props.picture(colour="blue"),
}


@pytest.fixture
def played(party):
    gm, ren, mika = party.gm, party.ren, party.mika
    name = gm.get(f"/characters/{ren.character}")["name"]
    case = taken_in(gm, VAULT | {"Porter.md": VAULT["Porter.md"].replace("Okafor", name)})["case"]
    gm.do("case.create", title="CANARYunstarted")
    found = by_title(gm)
    gm.do("case.start", case=case)
    gm.do("prop.reveal", prop=found["Porter"]["id"])
    gm.do("prop.put_away", prop=found["Porter"]["id"])
    gm.do("prop.reveal", prop=found["Key"]["id"], to=[ren.seat])
    gm.do("prop.give", prop=found["Key"]["id"], holder=ren.character)
    props.edit(gm, found["Key"]["id"], title="Brass key")
    gm.do("say", text="Ask [[CANARYalias|the man]] about [[CANARYtraitor|her]].")
    ren.do("note.create", title="Mine", text="CANARYprivate")
    mika.do("note.create", title="Ours", text="CANARYshared [[Porter]]", shared=True)
    return party


def canaries(file):
    return set(re.findall(r"canary([a-z]+)", json.dumps(file).lower()))


def test_a_file_has_no_title_link_picture_or_note_that_its_reader_does_not_know(played):
    readers = (played.gm, played.ren, played.mika, Caller("Sol").watch(played.gm))
    gms, rens, mikas, watchers = map(exported, readers)
    assert canaries(gms) == {"casekey", "alias", "key", "traitor", "back", "keytext", "unstarted", "shared"}
    assert canaries(rens) == {"keytext", "private", "shared"}
    assert canaries(mikas) == canaries(watchers) == {"shared"}
    assert [len(file["images"]) for file in (gms, rens, mikas)] == [2, 1, 1]
    for file in (rens, mikas):
        unknown = {prop["id"] for prop in gms["props"]} - {prop["id"] for prop in file["props"]}
        assert not [key for key in (*unknown, gms["cases"][1]["id"]) if key in json.dumps(file)]
    porters = [next(prop for prop in file["props"] if prop["title"] == "Porter") for file in (rens, mikas)]
    assert [porter["text"].split(", ")[1] for porter in porters] == ["holds [[Brass key|Key]]", "holds Key"]


def test_the_library_is_as_each_seat_left_it_after_a_move(played):
    evening = datetime(2030, 5, 4, 18, tzinfo=UTC)
    Campaign.objects.update(next_session=evening)
    gm = imported(exported(played.gm))
    ren, mika = claimed(gm, "Ren"), claimed(gm, "Mika")
    found = by_title(gm)
    porter, key = (props.read(ren, found[title]["id"]) for title in ("Porter", "Brass key"))
    assert (porter["on_table"], porter["links"], key["holder"]) == (False, [key["id"]], ren.character)
    image = re.search(r"image:(\w+)", porter["text"])[1]
    assert ren.call("GET", f"/campaigns/{ren.campaign}/props/images/{image}").status_code == 200
    assert (found["Ours"]["author"], found["Ours"]["links"]) == (mika.seat, [porter["id"]])
    assert (canaries(exported(ren)), canaries(exported(mika))) == ({"keytext", "shared"}, {"shared"})
    said = next(entry["id"] for entry in ren.log() if entry["text"].startswith("Ask"))
    viewer = Viewer.at(Seat.objects.get(id=ren.seat))
    assert (links.said(viewer, said, 0).id, links.said(viewer, said, 1)) == (porter["id"], None)
    campaign = Campaign.objects.get(id=gm.campaign)
    assert (campaign.next_session, campaign.cases.get(state="running").briefing.text) == (evening, "Go.")


def test_a_portrait_travels_in_either_file(party):
    face, agent = props.picture((320, 320), kind="WEBP"), party.ren.character
    Portrait.objects.create(character_id=agent, content=face)
    Character.objects.filter(id=agent).update(portrait_key="first")
    alone = party.mika.call("POST", "/characters/import", exported(party.ren, f"/characters/{agent}")).json()[
        "id"
    ]
    for key in (alone, claimed(imported(exported(party.gm)), "Ren").character):
        moved = Character.objects.get(id=key)
        assert (bytes(moved.portrait.content), bool(moved.portrait_key)) == (face, True)


def test_a_library_that_does_not_fit_together_is_refused(played):
    file = exported(played.gm)
    for section, fields, cause in [
        ("props", {"case": "a" * 16}, "Its case is not in the file"),
        ("props", {"author": "a" * 16}, "a seat that is not in the file"),
        ("props", {"readers": ["gm"], "laid_for": ["table"]}, "someone who does not know it"),
        ("props", {"details": {"wings": 2}}, "Wings is not a field here"),
        ("cases", {"briefing": "a" * 16}, "Its briefing is not in the file"),
    ]:
        first, *others = file[section]
        assert (
            cause
            in played.gm.call("POST", "/campaigns/import", file | {section: [first | fields, *others]}).text
        )
