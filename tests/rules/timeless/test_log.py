"""What the log says of each step, and the facts that it keeps for pages, exports and bots."""

import pytest

from rules.timeless import TIMELESS
from tests.rules.outcomes import holds
from tests.rules.timeless.circle import ACTIONS, Circle, weights

ASH = {"name": "Ash", "host": None}
ODDS_AT_6 = "Full effect 75%, lesser 10%, Backlash 5%."
KARMA = {"boons": weights(Karma=2), "banes": [], "net": 2, "dc": 6}
WIND = {"ability": "Call the wind"}


def test_the_gm_sets_the_terms_and_runs_quests_and_the_player_does_the_rest():
    assert {name for name, action in ACTIONS.items() if not action.gm_only} == {"propose", "withdraw", "roll"}


@pytest.mark.parametrize(
    ("action", "fields", "kind", "text", "facts"),
    [
        ("propose", {"ability": "Fly", "effect": "Escape."}, "propose",
         "Ash draws on “Fly” to bend reality: Escape.", {"ability": "Fly", "effect": "Escape.", "by_gm": False}),
        ("offer", {}, "set_terms", f"The GM offers Ash DC 6. Boons: Karma ×2. {ODDS_AT_6}", KARMA | WIND),
        ("withdraw", {}, "withdraw", "Ash leaves reality as it is.", WIND | {"by_gm": False}),
        ("weigh", {"side": "bane", "label": "Fog"}, "weigh", "Ash gains a Bane: Fog. DC 9.",
         KARMA | {"banes": weights(Fog=1), "net": 1, "dc": 9, "side": "bane", "label": "Fog", "by": 1}),
        ("weigh", {"side": "boon", "label": "Karma", "by": -2}, "weigh", "Ash loses a Boon: Karma ×2. DC 12.",
         {"boons": [], "banes": [], "net": 0, "dc": 12, "side": "boon", "label": "Karma", "by": -2}),
    ],
)  # fmt: skip
def test_each_step_of_a_negotiation_is_told(action, fields, kind, text, facts):
    circle = Circle()
    circle.offer(net=2)
    entry = circle.do(action, **fields)
    assert (entry.kind, entry.character, entry.text, entry.facts) == (
        f"timeless.{kind}",
        "ash",
        text,
        ASH | facts,
    )


def test_a_roll_and_its_backlash_keep_what_was_tried_and_on_what_terms():
    circle = Circle(psyche=3)
    entry = circle.do("roll", 1, dc=circle.offer(net=2))
    assert (entry.character, circle.dice.rolled) == ("ash", [(20, 1)])
    holds(entry.facts, **ASH, **KARMA, **WIND, intent="Turn the ferry", psyche=3)
    assert entry.facts["working"] == "natural 1 + 3 Psyche = 4 against DC 6, lesser effect, and a Backlash."
    entry = circle.do("backlash")
    assert (entry.character, entry.text) == ("ash", "Backlash strikes Ash.")
    assert entry.facts == ASH | WIND | {"disaster": None, "number": 1}


def test_a_quest_is_told_from_its_start_to_its_awards():
    circle = Circle(psyche=4).seat("tern")
    entry = circle.do("open_quest", title="The Tower", absent=["tern"])
    assert entry.text == "The Quest “The Tower” begins, with Ash."
    assert entry.facts == {"title": "The Tower", "case": None, "souls": [ASH | {"character": "ash"}]}
    for present, text, again in [(False, "Ash is away from", "away from"), (True, "Ash joins", "on")]:
        entry = circle.do("attend", present=present)
        assert (entry.character, entry.text) == ("ash", f"{text} the Quest.")
        assert entry.facts == ASH | {"title": "The Tower", "present": present}
        assert circle.refused("attend", present=present) == f"Ash is already {again} the Quest."
    ended, award = circle.play(ACTIONS["close_quest"]().apply)
    assert (ended.text, ended.facts["title"]) == ("The Quest “The Tower” ends.", "The Tower")
    assert (award.character, award.text) == ("ash", "Ash was there at the end: +2 Psyche, now +6.")
    assert award.facts == ASH | {"title": "The Tower", "participation": "end", "amount": 2, "psyche": 6}
    assert circle.do("open_quest", title="Dusk", absent=["ash", "tern"]).text == "The Quest “Dusk” begins."


def test_psyche_may_be_overruled_down_to_zero_and_the_log_says_why():
    circle = Circle(psyche=5)
    [entry] = circle.play(lambda play: TIMELESS.adjust(play, "psyche", 0, "A slip"))
    assert (entry.character, entry.text) == ("ash", "The GM sets the Psyche of Ash from +5 to +0: A slip")
    assert entry.facts == ASH | {"field": "psyche", "before": 5, "value": 0, "reason": "A slip"}


def test_the_scene_gives_each_soul_and_the_odds_of_its_proposal():
    circle = Circle(psyche=6)
    circle.offer(net=-4)
    assert circle.scene["souls"] == {"ash": ASH | {"psyche": 6}}
    assert circle.scene["proposals"]["ash"] == {
        **WIND, "effect": "Turn the ferry", "offered": True, "boons": [], "banes": weights(Portal=4), "net": -4,
        "dc": 24, "odds": {"full": 0.15, "lesser": 0.1, "none": 0.75, "backlash": 0.4},
    }  # fmt: skip
    assert TIMELESS.summary(circle.situation.characters["ash"]) == "Psyche +6"


@pytest.mark.parametrize(("by_gm", "start"), [(True, "Name a soul"), (False, "You have no soul")])
def test_bending_takes_a_soul(by_gm, start):
    refusal = Circle().refused("withdraw", who=None, by_gm=by_gm)
    assert (refusal.startswith(start), refusal.field) == (True, "character")


def test_an_offer_gives_the_odds_at_the_souls_own_psyche():
    circle = Circle(psyche=6)
    circle.offer(net=-4)
    assert circle.do("offer").text.endswith("Full effect 15%, lesser 10%, Backlash 40%.")
