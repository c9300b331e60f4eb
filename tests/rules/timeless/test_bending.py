import pytest

from rules import Character, RealDice, Refusal
from rules.refusals import read
from rules.timeless import TIMELESS
from tests.rules.timeless.circle import Circle, weights


@pytest.fixture
def circle():
    return Circle().propose()


def test_nothing_is_rolled_until_the_gm_offers_a_dc(circle):
    assert "not offered" in circle.refused("roll", dc=12)
    circle.do("weigh", side="boon", label="Karma")
    assert "not offered" in circle.refused("roll", dc=9)
    circle.do("offer")
    assert circle.do("roll", 9, dc=9).facts["effect"] == "full"


@pytest.mark.parametrize("action", ["set_terms", "offer", "withdraw"])
def test_there_must_be_a_proposal(action):
    assert Circle().refused(action) == "Ash has not proposed to bend reality."


def test_a_roll_against_terms_that_have_changed_is_refused_and_can_be_made_again(circle):
    circle.do("set_terms")
    circle.do("weigh", side="bane", label="Consensus Reality")
    assert "the DC is 15, not 12" in circle.refused("roll", dc=12)
    assert circle.do("roll", 12, dc=15).facts["effect"] == "none"


def test_a_proposal_is_rolled_once(circle):
    circle.do("roll", 5, dc=circle.offer())
    assert "has not proposed" in circle.refused("roll", dc=12)


def test_a_new_proposal_does_not_inherit_the_old_terms(circle):
    circle.offer(net=4)
    circle.propose()
    assert circle.scene["proposals"]["ash"]["dc"] == 12
    assert "not offered" in circle.refused("roll", dc=0)


def test_withdrawing_leaves_other_proposals_open(circle):
    circle.seat("tern").offer(net=1, who="tern")
    circle.do("withdraw")
    assert {key: each["dc"] for key, each in circle.scene["proposals"].items()} == {"tern": 9}


def test_setting_terms_replaces_both_sides(circle):
    circle.do("set_terms", boons=weights(Karma=2), banes=weights(Portal=1))
    entry = circle.do("set_terms", banes=weights(Sanctum=2, Noise=1))
    assert entry.text == (
        "The GM offers Ash DC 21. Banes: Sanctum ×2 and Noise. Full effect 5%, lesser 5%, Backlash 55%."
    )


def test_boons_past_four_still_cancel_banes(circle):
    assert circle.do("set_terms", boons=weights(Karma=7), banes=weights(Portal=4)).facts["dc"] == 3


def test_a_label_is_one_weight_however_it_is_typed(circle):
    typed = [{"label": " power  spot"}, {"label": "POWER SPOT", "count": 2}, {"label": "Moon", "count": 0}]
    assert circle.do("set_terms", boons=typed).facts["boons"] == [{"label": "Power Spot", "count": 3}]


def test_a_weight_comes_off_as_it_went_on(circle):
    circle.do("weigh", side="Bane", label="Fog", by=2)
    assert circle.do("weigh", side="bane", label="fog", by=-1).facts["dc"] == 15
    assert circle.do("weigh", side="bane", label="Fog", by=-1).facts["banes"] == []
    assert circle.refused("weigh", side="bane", label="Fog", by=-1) == "Fog counts for 0 among the Banes."


def test_the_balance_has_stated_limits(circle):
    circle.do("set_terms", boons=weights(Karma=99, **{f"Omen {n}": 1 for n in range(19)}))
    assert "99 at most" in circle.refused("weigh", side="boon", label="Karma")
    assert "20 different Boons" in circle.refused("weigh", side="boon", label="One more")
    assert "at least 0" in circle.refused("set_terms", banes=weights(Fog=-1))


def test_a_backlash_prompts_the_gm_but_play_goes_on(circle):
    circle.do("roll", 1, dc=circle.offer())
    circle.do("roll", 15, dc=circle.offer())
    assert circle.scene["backlashes"] == ["ash"]
    entry = circle.do("backlash", text="The river boils.")
    assert (entry.text, entry.facts["disaster"]) == (
        "Backlash strikes Ash: The river boils.",
        "The river boils.",
    )
    assert circle.refused("backlash") == "Ash has no Backlash waiting."


def test_play_waits_on_the_gm_and_then_on_the_player(circle):
    def waiting():
        return [TIMELESS.waiting_on(circle.situation, who) for who in (None, "ash")]

    assert waiting() == ["Offer Ash a DC", None]
    circle.do("offer")
    assert waiting() == [None, "Roll against DC 12, or withdraw"]
    circle.do("roll", 1, dc=12)
    assert waiting() == [None, None]


def test_a_soul_that_leaves_takes_its_proposal_and_backlash_along(circle):
    circle.do("roll", 1, dc=circle.offer())
    circle.propose().leave("ash")
    assert circle.situation.scene == TIMELESS.scene()


def test_at_rest_the_stage_shows_the_latest_roll(circle):
    circle.seat("tern")
    for who, face in (("ash", 3), ("tern", 4), ("ash", 5)):
        circle.do("roll", face, who=who, dc=circle.offer(who=who))
        at_rest = TIMELESS.stage_view(circle.situation).at_rest
        assert (at_rest.soul.id, at_rest.outcome.face) == (who, face)


def test_a_guest_is_named_with_its_incarnation():
    circle = Circle().seat("tern", host="okafor")
    entry = circle.do("roll", 12, who="tern", dc=circle.offer(who="tern"))
    assert entry.text.startswith("Tern (as Okafor) bends reality")
    assert entry.facts["host"] == {"id": "okafor", "name": "Okafor"}


def test_adjusting_psyche_writes_the_difference_to_the_ledger():
    circle = Circle(psyche=5)
    circle.play(lambda play: TIMELESS.adjust(play, "psyche", 2, "A slip"))
    assert [(line.amount, line.reason) for line in circle.ledger] == [(-3, "Adjusted by the GM: A slip")]
    with pytest.raises(Refusal, match="never below"):
        circle.play(lambda play: TIMELESS.adjust(play, "psyche", -1, "Spite"))


def test_editing_a_soul_names_what_changed_and_keeps_its_psyche():
    circle, fields = (
        Circle(psyche=5),
        read(TIMELESS.character_fields, {"name": "Ember", "fetters": ["A debt"]}),
    )
    [entry] = circle.play(lambda play: TIMELESS.revise(play, fields))
    assert (entry.character, entry.facts) == (
        "ash",
        {"name": "Ember", "host": None, "changed": ["name", "fetters"]},
    )
    assert (entry.text, circle.psyche()) == ("Ash is edited: name and fetters.", 5)
    assert circle.play(lambda play: TIMELESS.revise(play, fields)) == []


def test_a_new_soul_has_no_psyche():
    fields = read(TIMELESS.character_fields, {"name": "Ash", "fetters": ["A debt"]})
    new = TIMELESS.create(fields, RealDice([]), {})
    assert (new.name, TIMELESS.sheet_figures(Character("ash", new.name, new.sheet))) == (
        "Ash",
        {"psyche": 0, "incarnation": None, "fetters": ["A debt"], "past_incarnations": []},
    )


def test_a_guest_is_not_edited_from_the_table_that_it_visits():
    fields = read(TIMELESS.character_fields, {"name": "Ember"})
    with pytest.raises(Refusal, match="only a guest"):
        Circle().seat("tern", host="okafor").play(lambda play: TIMELESS.revise(play, fields), who="tern")


def test_psyche_is_all_that_the_gm_can_adjust():
    with pytest.raises(Refusal, match="nothing else") as refusal:
        Circle().play(lambda play: TIMELESS.adjust(play, "karma", 1, "A whim"))
    assert refusal.value.field == "field"


@pytest.mark.parametrize(
    ("action", "fields", "field"),
    [
        ("weigh", {"side": "boon", "label": "Karma", "by": 0}, "by"),
        ("weigh", {"side": "boon", "label": "Karma", "by": 99}, "label"),
        ("weigh", {"side": "bane", "label": "Karma", "by": -1}, "label"),
        ("roll", {"dc": 12}, "dc"),
        ("open_quest", {"title": "Dusk", "absent": ["voss"]}, "absent"),
    ],
)
def test_a_refusal_names_its_field(circle, action, fields, field):
    circle.offer(net=1)
    assert circle.refused(action, **fields).field == field


def test_each_of_two_backlashes_waits_until_it_is_described(circle):
    first, second = (circle.do("roll", 1, dc=circle.offer()).facts["number"] for _ in range(2))
    assert circle.do("backlash", number=second).facts["number"] == second
    assert "no longer waiting" in circle.refused("backlash", number=second)
    assert circle.do("backlash").facts["number"] == first
    assert circle.scene["backlashes"] == []


def test_a_backlash_that_the_first_release_stored_still_waits(circle):
    circle.situation.scene = TIMELESS.scene.model_validate({"version": 1, "backlashes": {"ash": "Sail"}})
    assert circle.do("backlash").facts["ability"] == "Sail"


@pytest.mark.parametrize(
    ("action", "faces", "fields"),
    [("propose", [], {"ability": "Sail", "effect": "Away"}), ("withdraw", [], {}), ("roll", [9], {"dc": 12})],
)
@pytest.mark.parametrize("by_gm", [True, False])
def test_the_log_says_who_did_it(circle, action, faces, fields, by_gm):
    circle.offer()
    assert circle.do(action, *faces, by_gm=by_gm, **fields).text.startswith("The GM " if by_gm else "Ash ")
