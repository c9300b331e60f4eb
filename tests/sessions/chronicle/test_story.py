"""The library in recaps, exports and shared links: each reader gets what they know, and no more."""

import json

import pytest
from django.test import Client

from sessions.models import Wording
from tests.support import props
from tests.support.cast import soup
from tests.support.props import edit, prepare
from tests.support.reading import export, recap, sessions, share

PARTS = ("went", "met", "found", "achieved", "still_open")


def story(reader, index=-1):
    told = recap(reader, index)
    return {part: [each["title"] for each in told[part]] for part in PARTS if told[part]}


def image(gm, colour="red"):
    return props.upload(gm, props.picture(colour=colour)).json()["id"]


def crawl(root):
    """All that a link's holder can reach by following its links and pictures."""
    found, waiting = {}, [root]
    while waiting:
        path = waiting.pop().partition("#")[0]
        if path.startswith(root) and path not in found and "?" not in path:
            response = Client().get(path)
            assert response.status_code == 200, path
            found[path] = response.text if "html" in response["Content-Type"] else ""
            if found[path]:
                waiting += [each.get("href") or each["src"] for each in soup(response).select("a[href], img")]
    return found


def test_a_recap_tells_where_they_went_whom_they_met_what_they_found_and_what_is_open(party):
    gm, ren = party.gm, party.ren
    gm.do("session.open")
    cover = image(gm)
    prepare(gm, "scene", "The dining car", text="Lamps **sway**.", image=cover, revealed=True)
    prepare(gm, "card", "Brandt", revealed=True)
    gm.do("clue.reveal", prop=prepare(gm, "clue", "A ticket"), finder=ren.character)
    gm.do("prop.give", prop=prepare(gm, "item", "A key", revealed=True), holder=ren.character)
    gm.do("prop.complete", prop=prepare(gm, "objective", "Board", revealed=True))
    objective = prepare(gm, "objective", "Find the courier", revealed=True)
    clock = prepare(gm, "clock", "The border", segments=4, revealed=True)
    gm.do("prop.tick", prop=clock)
    gm.do("session.close")
    gm.do("session.open")
    gm.do("prop.complete", prop=objective)
    gm.do("prop.tick", prop=clock, by=3)

    assert story(party.mika, 0) == {
        "went": ["The dining car"],
        "met": ["Brandt"],
        "found": ["A ticket", "A key"],
        "achieved": ["Board"],
        "still_open": ["Find the courier", "The border"],
    }
    assert story(party.mika) == {"achieved": ["Find the courier"]}
    first = recap(party.mika, 0)
    assert first["went"][0]["image"] == cover
    for line in ("car**: Lamps sway.", "(found by Okafor)", "(given to Okafor)", "border** (1 of 4)"):
        assert line in first["markdown"]


def test_a_closed_case_leaves_nothing_open_and_its_briefing_is_no_find(party):
    gm = party.gm
    case = gm.do("case.create", title="Trieste", briefing="Go.")[0]["facts"]["case"]
    gm.do("session.open")
    gm.do("case.start", case=case)
    prepare(gm, "objective", "Find the courier", case=case, revealed=True)
    gm.do("session.open")
    assert story(party.ren) == {"still_open": ["Find the courier"]}
    gm.do("case.close", case=case)
    assert (story(party.ren, 0), story(party.ren)) == ({"still_open": ["Find the courier"]}, {})


def test_what_is_hidden_again_leaves_everyones_story_and_what_is_put_away_stays(party):
    gm = party.gm
    gm.do("session.open")
    gm.do("prop.put_away", prop=prepare(gm, "card", "Brandt", revealed=True))
    gm.do("prop.hide", prop=prepare(gm, "card", "The twin", revealed=True))
    gm.do("prop.reveal", prop=prepare(gm, "card", "The contact"), to=[party.ren.seat])
    assert story(party.mika) == {"met": ["Brandt"]}
    assert story(gm) == story(party.ren) == {"met": ["Brandt", "The contact"]}


@pytest.mark.parametrize("name", ["markdown", "html"])
def test_an_export_carries_the_library_as_its_reader_knows_it(party, name):
    gm, ren = party.gm, party.ren
    prepare(gm, "card", "SECRET card", text="SECRET", image=image(gm, "blue"))
    text = "Grey <script>coat, with [[SECRET card|a friend]]."
    prepare(gm, "card", "Brandt", text=text, gm_text="SECRET side", image=image(gm), revealed=True)
    gm.do("prop.reveal", prop=prepare(gm, text="WHISPERED"), to=[ren.seat])
    ren.do("note.create", title="Mine", text="JOTTED")
    files = {reader: export(reader, name) for reader in (gm, ren, party.mika)}
    words = ("a friend", "SECRET card", "SECRET side", "WHISPERED", "JOTTED")
    assert [[word for word in words if word in file] for file in files.values()] == [
        ["a friend", "SECRET card", "SECRET side", "WHISPERED"],
        ["a friend", "WHISPERED", "JOTTED"],
        ["a friend"],
    ]
    assert "Grey <script>" not in files[ren]
    assert [file.count('src="data:image') for file in files.values()] == (
        [2, 1, 1] if name == "html" else [0] * 3
    )


def test_a_link_made_without_the_library_has_none_of_it_and_never_grows(party):
    gm, cover = party.gm, image(party.gm)
    gm.do("session.open")
    scene = prepare(gm, "scene", "The dining car", text="CANARY", image=cover, revealed=True)
    link = share(gm)
    everything = "".join(crawl(link).values())
    assert not [word for word in ("CANARY", "Where they went", scene, cover) if word in everything]
    for path in ("", f"{scene}/", f"{scene}/{cover}/"):
        assert Client().get(f"{link}library/{path}").status_code == 404
    wider = gm.call("POST", f"/campaigns/{gm.campaign}/shares", {"library": True})
    assert (wider.status_code, "Revoke it first" in wider.text) == (422, True)


def test_a_link_to_one_session_has_what_the_whole_table_saw_in_it_as_it_was_then(party):
    gm, ren = party.gm, party.ren
    before = prepare(gm, title="CANARY before", revealed=True)
    gm.do("session.open")
    cover, inset, gms = (image(gm, colour) for colour in ("red", "green", "blue"))
    text = f"Grey coat. ![map](image:{inset}) [[CANARY before|An old friend]], [[CANARY after|a new one]]."
    card = prepare(
        gm, "card", "Brandt", text=text, gm_text=f"CANARY ![](image:{gms})", image=cover, revealed=True
    )
    taken_back = prepare(gm, title="A slip", text="CANARY", revealed=True)
    gm.do("prop.hide", prop=taken_back)
    whispered = prepare(gm, title="CANARY whispered")
    gm.do("prop.reveal", prop=whispered, to=[ren.seat])
    ren.do("note.create", title="CANARY note", shared=True)
    gm.do("session.close")
    gm.do("session.open")
    after = prepare(gm, title="CANARY after", revealed=True)
    gm.do("prop.reveal", prop=whispered)
    gm.do("prop.reveal", prop=taken_back)
    later = image(gm, "black")
    edit(gm, card, title="CANARY unmasked", text=f"CANARY {text} ![](image:{later})")

    link = share(gm, session=sessions(gm)[0]["id"], library=True)
    pages = crawl(link)
    everything = "".join(pages.values())
    assert not [word for word in ("CANARY", before, after, gms, later) if word in everything]
    assert "An old friend, a new one." in pages[f"{link}library/{card}/"]
    inside = {path.removeprefix(f"{link}library/") for path in pages if "/library/" in path}
    assert inside == {"", f"{card}/", f"{card}/{cover}/", f"{card}/{inset}/"}
    for path in (before, after, whispered, taken_back, f"{card}/{gms}", f"{card}/{later}"):
        assert gm.pages.get(f"{link}library/{path}/").status_code == 404

    assert "CANARY unmasked" in "".join(crawl(share(gm, library=True)).values())
    Wording.objects.all().delete()  # As after an import.
    assert "CANARY" not in "".join(crawl(link).values())
    gm.do("prop.hide", prop=card)
    assert Client().get(f"{link}library/{card}/{cover}/").status_code == 404


def test_a_best_moment_says_what_was_being_tried(party):
    party.dive()
    party.ren.do("tva.attempt", attribute="force", faces=[6, 6, 5], intent="Hold the *door*")
    told = recap(party.mika)
    assert "Okafor succeeded at “Hold the *door*” (Force)" in json.dumps(
        told["highlights"], ensure_ascii=False
    )
    assert r"“Hold the \*door\*” (Force)" in told["markdown"]
    assert export(party.mika, "rolls").endswith(",Hold the *door*\r\n")
