"""A command does what its sender saw, or nothing. Other people's ordinary play does not get in its way."""

import pytest

from tests.games.test_sufficiently_advanced import GAME, crew  # noqa: F401

STAND = {"conflict": "1", "capability": "metatech", "core_value": "Kinship"}
ESCALATE = ("ren", "escalate", {"conflict": "1", "core_value": "Kinship"})
PUSH = ("ren", "push", {"question": "ingenuity"})
THEME = ("ren", "use_theme", {"theme": "wonder"})
MINOR_THEME = ("ren", "use_theme", {"theme": "wonder", "level": "minor"})
NEW_SCENE = ("gm", "new_scene", {})
SETTLE = ("gm", "settle_conflict", {"conflict": "1"})
FAIL = ("gm", "settle_attempt", {"succeeds": False})
OFFER = ("gm", "offer_bad_luck", {"level": "critical"})
PLAN = {"scale": "major", "capability": "biotech", "core_value": "Kinship"}


@pytest.fixture
def table(crew):  # noqa: F811
    """Each player has a Basic Action and a Conflict. Ilse has also an offer, an Effect and a Project."""
    answers = {"core_values": "yes", "expertise": "yes"}
    for key, player in (("1", crew.ren), ("2", crew.mika)):
        player.do(f"{GAME}.attempt", answers=answers)
        crew.gm.do(f"{GAME}.open_conflict", character=player.character, title="Peace", opponent="The Warden")
        player.do(f"{GAME}.take_stand", **STAND | {"conflict": key})
    send(crew, "gm", "offer_bad_luck", {"level": "minor"})
    send(crew, "gm", "grant_advantage", {"level": "trivial"})
    send(crew, "ren", "plan_project", PLAN | {"title": "A bridge"})
    return crew


def send(table, who, action, fields, **envelope):
    """The GM acts for Ilse."""
    character = {"character": table.ren.character} if who == "gm" else {}
    return getattr(table, who).send(f"{GAME}.{action}", **fields, **character, **envelope)


def arriving_late(table, command, meanwhile):
    sender = getattr(table, command[0])
    meant_for = sender.get(f"/campaigns/{sender.campaign}")["meant_for"]
    for each in meanwhile:
        assert send(table, *each).status_code == 200
    return send(table, *command, meant_for=meant_for)


@pytest.mark.parametrize(
    ("command", "meanwhile", "cause"),
    [
        (MINOR_THEME, [NEW_SCENE], "A new scene has begun"),
        (NEW_SCENE, [NEW_SCENE], "A new scene has begun"),
        (THEME, [THEME], "price of a trivial Effect"),
        (
            ("ren", "complication", {"level": "minor", "core_value": "Kinship"}),
            [("gm", "set_core_value", {"core_value": "Kinship", "rating": 2})],
            "What a Complication pays",
        ),
        (("ren", "answer_bad_luck", {"accept": True}), [("gm", "withdraw_bad_luck", {}), OFFER], "on offer"),
        (PUSH, [FAIL, ("gm", "attempt", {})], "another Basic Action"),
        (PUSH, [("gm", "set_answer", {"question": "ingenuity", "answer": "no"})], "answer for Ingenuity"),
        (FAIL, [PUSH], "result for Ilse"),
        (SETTLE, [("ren", "take_stand", STAND | {"core_value": None})], "result has changed"),
        (SETTLE, [ESCALATE], "escalated"),
        (("gm", "set_stakes", {"conflict": "1", "stakes": "Exile"}), [ESCALATE], "escalated"),
        (("ren", "hasten_project", {}), [("gm", "plan_project", PLAN | {"title": "A wall"})], "Project has"),
        (("ren", "rest", {}), [ESCALATE], "Reserve has changed"),
        (("gm", "clear_effect", {}), [THEME], "gained an Effect"),
    ],
)
def test_a_command_is_refused_once_what_it_was_meant_for_has_changed(table, command, meanwhile, cause):
    response = arriving_late(table, command, meanwhile)
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(
    ("command", "meanwhile"),
    [
        (THEME, [("mika", *THEME[1:]), ("gm", "give_twists", {})]),
        (MINOR_THEME, [THEME]),
        (PUSH, [("gm", "set_answer", {"question": "capabilities", "answer": "no"}), ("mika", *PUSH[1:])]),
        (FAIL, [("mika", *PUSH[1:])]),
        (SETTLE, [("mika", "escalate", {"conflict": "2", "core_value": "Kinship"})]),
        (
            ("ren", "take_stand", STAND),
            [("gm", "weigh_side", {"conflict": "1", "side": "first", "shift": 1})],
        ),
        (("ren", "hasten_project", {}), [("ren", "hasten_project", {})]),
        (("gm", "clear_effect", {"effect": "1"}), [THEME]),
    ],
)
def test_moves_that_do_not_bear_on_each_other_both_count(table, command, meanwhile):
    assert arriving_late(table, command, meanwhile).status_code == 200
