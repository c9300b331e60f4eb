import pytest

from tests.rules.timeless.circle import Circle


@pytest.fixture
def circle():
    circle = Circle().seat("tern", host="okafor")
    circle.do("open_quest", title="The Glass Tower")
    return circle


@pytest.mark.parametrize(
    ("at_the_start", "then", "psyche"),
    [
        (True, [], 3),
        (False, [True], 2),
        (True, [False, True], 2),
        (True, [False], 1),
        (False, [True, False], 1),
        (False, [], 0),
    ],
)
def test_the_award_follows_attendance(at_the_start, then, psyche):
    circle = Circle()
    circle.do("open_quest", title="The Glass Tower", absent=[] if at_the_start else ["ash"])
    for present in then:
        circle.do("attend", present=present)
    assert circle.psyche() == 0
    circle.do("close_quest")
    assert circle.psyche() == psyche


def test_a_soul_seated_in_mid_quest_is_there_at_the_end(circle):
    circle.seat("lark")
    assert circle.scene["quest"]["participation"] == {"ash": "whole", "tern": "whole", "lark": "end"}
    circle.do("close_quest")
    assert circle.psyche("lark") == 2


def test_a_soul_that_was_away_rejoins_by_proposing(circle):
    circle.do("attend", present=False)
    circle.propose().do("close_quest")
    assert circle.psyche() == 2


@pytest.mark.parametrize("named", ["tern", "okafor"])
def test_the_gm_overrules_an_award_by_the_souls_id_or_its_incarnations(circle, named):
    entry = circle.do("close_quest", participation={named: "Part"})
    assert [(award["name"], award["amount"]) for award in entry.facts["awards"]] == [("Ash", 3), ("Tern", 1)]
    assert [(line.character, line.amount, line.reason) for line in circle.ledger] == [
        ("ash", 3, "The Glass Tower: there from start to end"),
        ("tern", 1, "The Glass Tower: there for part of it"),
    ]


def test_one_soul_cannot_be_given_two_awards(circle):
    assert "two different" in circle.refused("close_quest", participation={"tern": "end", "okafor": "whole"})
    circle.do("close_quest", participation={"tern": "end", "okafor": "end"})
    assert circle.psyche("tern") == 2


def test_an_award_to_a_stranger_is_refused(circle):
    assert "neither a soul" in circle.refused("close_quest", participation={"voss": "whole"})


def test_a_quest_closes_once_and_only_one_is_open(circle):
    assert "still open" in circle.refused("open_quest", title="Another")
    circle.do("close_quest")
    assert circle.refused("close_quest") == "No Quest is open."


def test_attendance_starts_afresh_with_each_quest(circle):
    circle.do("attend", present=False)
    circle.do("close_quest")
    circle.do("open_quest", title="The Salt Road")
    circle.do("close_quest")
    assert circle.psyche() == 1 + 3


def test_a_soul_that_leaves_takes_one_psyche_and_coming_back_earns_only_the_difference(circle):
    for _ in range(3):
        circle.situation.characters["ash"] = circle.leave("ash")
        assert circle.psyche() == 1
    circle.do("close_quest")
    assert circle.psyche() == 2


def test_a_soul_that_was_never_there_leaves_with_nothing():
    circle = Circle()
    circle.do("open_quest", title="The Glass Tower", absent=["ash"])
    circle.leave("ash")
    assert circle.ledger == []


def test_a_soul_seated_in_mid_quest_that_leaves_again_was_there_for_part_of_it(circle):
    assert circle.seat("lark").leave("lark").balance("Psyche") == 1


@pytest.mark.parametrize(("absent", "psyche"), [([], 3), (["ash"], 0)])
def test_a_mark_that_is_taken_back_changes_no_award(absent, psyche):
    circle = Circle()
    circle.do("open_quest", title="The Glass Tower", absent=absent)
    for present in (bool(absent), not absent):
        circle.do("attend", present=present, mistaken=True)
    circle.do("close_quest")
    assert circle.psyche() == psyche
