"""A command does what its sender saw, or nothing. Other people's ordinary play does not get in its way."""

import pytest

from rules.tva import TVA
from tests.rules.tva.office import Office

FORCE = ("ren", "tva.attempt", {"attribute": "force", "faces": [4, 4, 4]})
INSTINCT = ("ren", "tva.attempt", {"attribute": "instinct", "faces": [4, 4, 4]})
SHORT = ("ren", "tva.attempt", {"attribute": "force", "area": "athletics", "faces": [1, 1, 1]})
ACCEPT = ("ren", "tva.accept", {})
EJECT = ("ren", "tva.eject", {"faces": [4, 4, 4]})
MIKA_SUCCEEDS = ("mika", *FORCE[1:])
MIKA_FAILS = ("mika", "tva.attempt", {"attribute": "force", "faces": [1, 1, 1]})
ASK = ("gm", "tva.ask", {"attribute": "force"})
RISKY = ("gm", "tva.mark_risky", {})
STATIC = ("gm", "tva.change_static", {"by": 1})
HOSTILE = ("gm", "tva.note_processed", {})
DEBRIEF = ("gm", "tva.debrief", {"completed": True})
START = ("gm", "tva.start_dive", {"title": "The Night Train"})
PROMOTION = ("ren", "tva.buy", {"item": "promotion"})


def adjust(field, value):
    return "gm", "adjust", {"field": field, "value": value, "reason": "A test"}


def by_gm(command):
    return "gm", *command[1:]


def send(party, who, action, fields, **envelope):
    """The GM acts for Okafor."""
    character = {"character": party.ren.character} if who == "gm" else {}
    return getattr(party, who).send(action, **fields, **character, **envelope)


def arriving_late(party, before, command, meanwhile):
    sender = getattr(party.dive(), command[0])
    for each in before:
        assert send(party, *each).status_code == 200
    meant_for = sender.get(f"/campaigns/{sender.campaign}")["meant_for"]
    for each in meanwhile:
        assert send(party, *each).status_code == 200
    return send(party, *command, meant_for=meant_for)


@pytest.mark.parametrize(
    ("before", "command", "meanwhile", "cause"),
    [
        ([ASK], FORCE, [by_gm(FORCE)], "already been made for Okafor"),
        ([ASK], FORCE, [by_gm(FORCE), ASK], "already been made"),
        ([], FORCE, [by_gm(FORCE)], "already been made"),
        ([ASK], FORCE, [("gm", "tva.ask", {})], "called off"),
        ([ASK], FORCE, [("gm", "tva.ask", {"attribute": "access"})], "called off"),
        ([], FORCE, [RISKY], "Force is now risky"),
        ([adjust("heart_rate", 185)], FORCE, [INSTINCT], "Force is now risky"),
        ([], INSTINCT, [SHORT], "fell short"),
        ([], FORCE, [DEBRIEF, START], "A dive has begun or ended"),
        ([], STATIC, [DEBRIEF, START], "A dive has begun or ended"),
        ([], DEBRIEF, [DEBRIEF, START], "A dive has begun or ended"),
        ([SHORT], ACCEPT, [RISKY], "ended or changed"),
        ([SHORT], ("ren", "tva.talent", {}), [by_gm(SHORT)], "ended or changed"),
        ([SHORT], RISKY, [ACCEPT], "another attempt"),
        ([], EJECT, [adjust("mission_cp", 4)], "forfeit 4 CP"),
        ([], DEBRIEF, [MIKA_FAILS], "sums have changed"),
        ([], DEBRIEF, [EJECT], "sums have changed"),
        ([], DEBRIEF, [HOSTILE], "sums have changed"),
        ([DEBRIEF], ("ren", "tva.prepare", {"carry": 5}), [START, DEBRIEF], "been on a dive since"),
        ([DEBRIEF, adjust("cp", 500)], PROMOTION, [by_gm(PROMOTION)], "no longer on offer"),
        ([DEBRIEF], ("ren", "tva.buy", {"item": "access"}), [adjust("access", 2)], "now costs 40 CP"),
    ],
)
def test_a_command_is_refused_once_what_it_was_meant_for_has_changed(
    party, before, command, meanwhile, cause
):
    response = arriving_late(party, before, command, meanwhile)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(
    ("before", "command", "meanwhile"),
    [
        ([], FORCE, [MIKA_SUCCEEDS, MIKA_FAILS, STATIC, HOSTILE, ASK]),
        ([], FORCE, [FORCE, INSTINCT]),
        ([ASK], INSTINCT, [FORCE]),
        ([SHORT], FORCE, [ACCEPT]),
        ([SHORT], ACCEPT, [MIKA_FAILS, ASK]),
        ([], STATIC, [STATIC, MIKA_FAILS]),
        ([], RISKY, [FORCE, MIKA_FAILS]),
        ([], DEBRIEF, [MIKA_SUCCEEDS]),
        ([DEBRIEF], PROMOTION, [("mika", *PROMOTION[1:]), ("gm", "tva.bench", {}), START]),
    ],
)
def test_play_that_leaves_a_commands_meaning_alone_does_not_stop_it(party, before, command, meanwhile):
    assert arriving_late(party, before, command, meanwhile).status_code == 200


@pytest.mark.parametrize("who", [None, "ada"])
def test_no_premise_tells_of_static(who):
    office = Office().dive()
    before = TVA.premises(office.situation, who)
    office.do("change_static", by=3)
    assert TVA.premises(office.situation, who) == before
