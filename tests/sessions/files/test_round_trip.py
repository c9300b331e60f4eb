import io
import json

import pytest

from characters.games import all_games
from rules.dice.proof import Finding
from sessions.commands.parsing import TABLE_ACTIONS
from sessions.files.unpacking import unpack
from sessions.files.verifying import audit
from tests.support.campaigns import play_everything
from tests.support.cast import Caller
from tests.support.moving import claimed, exported, ids_in, imported, with_ids_numbered

pytestmark = pytest.mark.django_db


def table_actions_barred_in(game):
    """Those that the game gives nothing to work on."""
    works = {
        "campaign.table": game.tables,
        "campaign.house_rules": game.house_rules.model_fields.keys() - {"version"},
        "character.revise": game.revisable,
        "seat.companion": any(other.visits_as for other in all_games() if other is not game),
    }
    return {action for action, possible in works.items() if not possible}


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.slug)
def test_a_campaign_that_used_every_action_exports_the_same_after_an_import(game):
    troupe = play_everything(game.slug)
    every_action = {action.action for action in (*game.actions, *TABLE_ACTIONS)}
    assert every_action - troupe.used == table_actions_barred_in(game)

    first = exported(troupe.gm)
    gm = imported(first)
    second = exported(gm)
    assert with_ids_numbered(second) == with_ids_numbered(first)

    # All that stays is what the log says of things that the file does not hold.
    gone = [entry["facts"].get(key) for entry in first["entries"] for key in ("reveals", "prop", "case")]
    held = ids_in([each["id"] for part in ("entries", "props", "cases") for each in first[part]])
    assert ids_in(first) & ids_in(second) == ids_in(gone) - held

    # The file is no oracle for itself, so the two tables are compared through the API too.
    assert with_ids_numbered(as_the_api_gives(gm)) == with_ids_numbered(as_the_api_gives(troupe.gm))
    ren = claimed(gm, "Ren")
    assert ren.page().select("#actions button")

    # Every reader's dice check out, across the move too.
    ren.do("roll", expression="1d20")
    for reader in (troupe.mika, gm, ren):
        with unpack(io.BytesIO(json.dumps(exported(reader)).encode())) as file:
            assert set(audit(file).findings) == {Finding.PROVEN, Finding.CONSISTENT}


def as_the_api_gives(gm):
    path = f"/campaigns/{gm.campaign}"
    campaign = gm.get(path) | {
        "invite": None,
        "commitments": None,
        "meant_for": None,
        "guest_meant_for": None,
    }  # Each server makes its own.
    characters = [
        gm.get(f"/characters/{seat['character']}") for seat in campaign["seats"] if seat["character"]
    ]
    for note in (note for character in characters for note in character["notes"].values()):
        del note["revision"]
    ledgers = [gm.get(f"/characters/{character['id']}/ledger") for character in characters]
    found = gm.get(f"{path}/log?q=PORTER")
    return [campaign, characters, ledgers, gm.log(), found, gm.get(f"{path}/props"), gm.get(f"{path}/rules")]


@pytest.mark.parametrize(
    "save",
    [
        lambda file: json.dumps(file, sort_keys=True, indent=2).replace("\n", "\r\n").encode(),
        lambda file: json.dumps(file, ensure_ascii=False).encode("utf-8-sig"),
        lambda file: json.dumps(file, ensure_ascii=False).encode("utf-16"),
    ],
    ids=["sorted and indented", "with a byte order mark", "as UTF-16"],
)
def test_a_file_saved_again_by_another_program_imports_the_same(party, save):
    party.ren.do("say", text=r"Zoë and 李雷 typed \u0000")
    file = exported(party.gm)
    assert with_ids_numbered(exported(imported(save(file)))) == with_ids_numbered(file)


def test_a_word_that_looks_like_an_id_is_left_alone(party):
    party.ren.do("roll", expression="1d6 misunderstanding")
    assert imported(exported(party.gm)).log()[-1]["facts"]["label"] == "misunderstanding"


def test_a_character_exports_the_same_after_an_import(party):
    gm, ren = party.gm, party.ren
    gm.do("adjust", character=ren.character, field="xp", value=9, reason="Long service")
    ren.call("PUT", f"/characters/{ren.character}/notes/notes", {"text": "Find Anna.", "revision": 0})
    first, owner = exported(ren, f"/characters/{ren.character}"), Caller("Ren again")
    character = owner.call("POST", "/characters/import", first).json()
    assert (character["sheet"], character["notes"]["notes"]["text"]) == (ren.sheet(), "Find Anna.")
    second = exported(owner, f"/characters/{character['id']}")
    assert with_ids_numbered(second) == with_ids_numbered(first)
    assert not ids_in(first) & ids_in(second)


def test_an_agent_exported_on_a_dive_arrives_off_it_with_the_cp_that_they_carried(party):
    party.gm.do("adjust", character=party.ren.character, field="cp", value=5, reason="Back pay")
    party.ren.do("tva.prepare", carry=3)
    assert party.dive().ren.sheet()["cp"] == 2
    file = exported(party.ren, f"/characters/{party.ren.character}")
    sheet = party.mika.call("POST", "/characters/import", file).json()["sheet"]
    assert (sheet["standing"], sheet["cp"]) == (None, 5)
