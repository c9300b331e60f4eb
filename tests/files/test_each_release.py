"""The files that each release wrote in mid-play still import, and play goes on from them."""

import json
from pathlib import Path

import pytest

from tests.hosting.releases.playing_on import play_on
from tests.support.cast import Caller
from tests.support.moving import claimed, exported, imported
from tests.support.vaults import by_title, taken_in, unzipped

pytestmark = pytest.mark.django_db

_TESTS = Path(__file__).parents[1]
_ZIPS = {
    "0.1.0": _TESTS / "files/version_1_in_play.zip",
    **{path.parent.name: path for path in sorted(_TESTS.glob("hosting/releases/*/files.zip"))},
}


def each(ending):
    files = {
        f"{release}/{name}": content
        for release, path in _ZIPS.items()
        for name, content in unzipped(path.read_bytes()).items()
        if name.endswith(ending)
    }
    return pytest.mark.parametrize("file", files.values(), ids=list(files))


@each("campaign.json")
def test_a_campaign_goes_on_from_the_steps_that_were_waiting(file):
    gm = imported(file)
    play_on(gm, claimed(gm, "Ren"))


@each("character.json")
def test_a_character_keeps_its_notes_and_portrait_and_sits_down_at_a_new_table(file):
    was = json.loads(file)["character"]
    ren = Caller("Ren").join(Caller("Gail").found(was["game"]))
    ren.character = ren.post("/characters/import", **json.loads(file))["id"]
    now = exported(ren, f"/characters/{ren.character}")["character"]
    assert (now["notes"], now.get("portrait")) == (was["notes"], was.get("portrait"))
    ren.do("seat.character", character=ren.character)
    assert was["name"] in ren.page().select_one("#stage").text


@each("case.zip")
def test_a_case_keeps_its_sides_links_and_pictures(file):
    gm = Caller("Gail").found("custom")
    assert taken_in(gm, file)["skipped"] == []
    found = by_title(gm)
    keeper, room = found["The keeper"], found["The lamp room"]
    assert (keeper["kind"], keeper["text"], keeper["gm_text"]) == ("card", "Grey.", "She lit it.")
    assert keeper["id"] in str(room["links"])
    assert "![A plan](image:" in room["text"]


@each("rules.toml")
def test_a_definition_is_played_with_its_secret_track(file):
    gm = Caller("Gail").found("custom")
    gm.do("custom.define", text=file.decode())
    ren = Caller("Ren").join(gm, game="custom", name="Wick", preset="d6_pool")
    assert ren.do("custom.move", move="action")[0]["facts"]["outcome"]
    assert ["Suspicion" in each.page(f"{gm.table}rules/").text for each in (gm, ren)] == [True, False]
