from uuid import uuid4

import pytest

from tests.support.cast import Caller
from tests.support.views import OpenPage


def attempt(player, *faces):
    return player.do("tva.attempt", attribute="force", faces=list(faces))[0]["command"]


def give(party, field, value):
    entries = party.gm.do(
        "adjust", character=party.ren.character, field=field, value=value, reason="Back pay"
    )
    return entries[0]["command"]


def test_one_players_roll_can_be_undone_after_anothers(party):
    party.dive()
    rens = attempt(party.ren, 1, 2, 3)
    attempt(party.mika, 1, 1, 1)
    party.gm.do("undo", command=rens)
    assert (party.ren.sheet()["heart_rate"], party.mika.sheet()["heart_rate"]) == (60, 63)
    assert party.gm.scene()["static"] == 1


def test_the_original_stays_struck_through_to_its_own_audience(party):
    party.dive()
    command = attempt(party.ren, 1, 2, 3)
    pages = [OpenPage(party.gm), OpenPage(party.mika)]
    party.gm.do("undo", command=command)
    assert [entry["kind"] for entry in party.gm.log() if entry["undone"]] == ["tva.attempt", "tva.static"]
    assert [entry["kind"] for entry in party.mika.log() if entry["undone"]] == ["tva.attempt"]
    for page in pages:
        page.assert_equals_a_fresh_page()


def test_a_later_roll_by_the_same_agent_is_named_as_the_obstacle(party):
    party.dive()
    first, second = attempt(party.ren, 4, 4, 4), attempt(party.ren, 5, 5, 5)
    assert "Okafor, Force: 5 + 5 + 5 = 15" in party.gm.refused("undo", command=first)
    party.gm.do("undo", command=second)
    party.gm.do("undo", command=first)
    assert party.ren.sheet()["heart_rate"] == 60


def test_a_dives_start_and_its_debrief_are_not_reached_past(party):
    start = party.dive().gm.log()[-1]["command"]
    static = party.gm.do("tva.change_static", by=4)[0]["command"]
    assert "Static 0 → 4" in party.gm.refused("undo", command=start)
    party.gm.do("tva.debrief", completed=True)
    assert "Debrief of The Night Train" in party.gm.refused("undo", command=static)


def test_undoing_a_debrief_takes_back_its_awards_by_opposite_lines(party):
    party.dive()
    attempt(party.ren, 4, 4, 4)
    before = party.ren.sheet(), party.gm.scene()
    debrief = party.gm.do("tva.debrief", completed=True)[0]["command"]
    party.gm.do("undo", command=debrief)
    assert (party.ren.sheet(), party.gm.scene()) == before
    lines = party.ren.get(f"/characters/{party.ren.character}/ledger")["lines"]
    assert [line["amount"] for line in lines] == [-5, -20, -100, 100, 20, 5]
    assert lines[0]["reason"] == "Undone: Team lead: The Night Train"


def test_an_award_that_has_been_spent_waits_for_the_purchase_to_be_undone(party):
    award = give(party, "xp", 20)
    purchase = party.ren.do("tva.buy", item="force")[0]["command"]
    assert party.gm.refused("undo", command=award) == "That would take back 20 XP, and Okafor has only 5."
    party.gm.do("undo", command=purchase)
    party.gm.do("undo", command=award)
    assert (party.ren.sheet()["force"], party.ren.sheet()["xp"]) == (3, 0)


def test_a_character_who_has_left_is_out_of_undos_reach(party):
    award = give(party, "cp", 20)
    party.ren.do("seat.character")
    assert "no longer at this table" in party.gm.refused("undo", command=award)


def test_an_edit_waits_for_later_edits_since_the_rules_judged_each_on_the_whole_sheet(db):
    gm, fields = Caller("Gail").found("sufficiently_advanced"), {"name": "Iro"}
    ren = Caller("Ren").join(
        gm, game="sufficiently_advanced", **fields, capabilities={"biotech": 3, "nanotech": 3}
    )
    first, second = (
        ren.do("character.revise", fields=fields | {"capabilities": dict.fromkeys(held, 3)})[0]["command"]
        for held in (["biotech", "nanotech", "metatech"], ["nanotech", "metatech"])
    )
    # Without the first edit, the second would leave one Capability, and a sheet needs two.
    assert "First undo this" in gm.refused("undo", command=first)
    gm.do("undo", command=second)
    gm.do("undo", command=first)
    assert "Iro" in gm.page().text


def test_an_obstacle_that_cannot_be_undone_is_not_offered_as_the_way_out(db):
    gm = Caller("Gail").found("timeless")
    ren = Caller("Ren").join(gm, game="timeless", name="Ash")
    opened = gm.do("timeless.open_quest", title="The Bell")[0]["command"]
    gm.do("seat.remove", seat=ren.seat)
    assert gm.refused("undo", command=opened).startswith(
        "Something later rests on that, and can't be undone: "
    )


def test_a_dice_secret_never_rolls_back(party):
    (first,) = party.ren.do("roll", expression="d20")
    party.gm.do("undo", command=first["command"])
    (second,) = party.ren.do("roll", expression="d20")
    assert second["facts"]["proof"]["commitment"] == first["facts"]["proof"]["next"]


def test_undoing_a_revealed_roll_strikes_its_copy_too(party):
    (secret,) = party.ren.do("roll", expression="d20", audience="gm")
    party.ren.do("reveal", entry=secret["id"])
    page = OpenPage(party.mika)
    party.gm.do("undo", command=secret["command"])
    assert [entry["undone"] for entry in party.mika.log() if entry["kind"] == "roll"] == [True]
    page.assert_equals_a_fresh_page()


def test_the_gm_cannot_tell_a_private_roll_from_one_that_never_was(party):
    (private,) = party.ren.do("roll", expression="d20", audience="self")
    assert party.gm.refused("undo", command=private["command"]) == party.gm.refused(
        "undo", command=str(uuid4())
    )


@pytest.mark.parametrize(("again", "cause"), [(0, "already been undone"), (1, "Undo is for play")])
def test_undo_happens_once_and_is_not_itself_undone(party, again, cause):
    award = give(party, "cp", 20)
    commands = [award, party.gm.do("undo", command=award)[0]["command"]]
    assert cause in party.gm.refused("undo", command=commands[again])
    party.ren.refused("undo", 403, command=award)
