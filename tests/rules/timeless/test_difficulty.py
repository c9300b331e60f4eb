from fractions import Fraction

import pytest
from icepool import d20

from rules.timeless import TIMELESS
from tests.rules.timeless.circle import Circle

# The rulebook's table runs from +4 to -6. The ends beyond it are our ruling.
DCS = {6: 0, 5: 0, 4: 0, 3: 3, 2: 6, 1: 9, 0: 12, -1: 15, -2: 18, -3: 21, -4: 24, -5: 27, -6: 30, -7: 33, -8: 36}  # fmt: skip
PSYCHES = (0, 1, 3, 6, 11, 25, 40)


def by_the_book(face, psyche, dc):
    """Worked from how far short the total falls, where the engine compares totals."""
    short = dc - (face + psyche)
    effect = "full" if face == 20 or short <= 0 else "lesser" if short in (1, 2) else "none"
    return effect, face == 1 or short >= 10


@pytest.mark.parametrize(("net", "dc"), DCS.items())
def test_every_face_against_every_dc_at_several_psyches(net, dc):
    for psyche in PSYCHES:
        circle = Circle(psyche)
        assert circle.offer(net) == dc
        offered = circle.situation
        [balance] = TIMELESS.stage_view(offered).balances
        for face, cell in zip(range(1, 21), balance.odds.outcomes, strict=True):
            circle.situation = offered
            facts = circle.do("roll", face, dc=dc).facts
            assert (facts["faces"], facts["total"], facts["dc"]) == ([face], face + psyche, dc)
            assert (facts["effect"], facts["backlash"]) == by_the_book(face, psyche, dc)
            assert (cell.effect, cell.backlash) == by_the_book(face, psyche, dc)


def odds_shown(net, psyche):
    circle = Circle(psyche)
    circle.offer(net)
    odds = TIMELESS.stage_view(circle.situation).balances[0].odds
    return odds.full, odds.lesser, odds.none, odds.backlash


@pytest.mark.parametrize(
    ("net", "psyche", "percentages"),
    [
        (4, 0, (100, 0, 0, 5)),
        (0, 0, (45, 10, 45, 10)),
        (-3, 0, (5, 5, 90, 55)),
        (-4, 6, (15, 10, 75, 40)),
        (-6, 0, (5, 0, 95, 100)),
    ],
)
def test_the_odds_worked_by_hand(net, psyche, percentages):
    assert odds_shown(net, psyche) == tuple(Fraction(each, 100) for each in percentages)


@pytest.mark.parametrize("psyche", PSYCHES)
def test_the_odds_agree_with_icepool(psyche):
    for net, dc in DCS.items():
        effects, backlash = d20.map(lambda face, dc=dc: by_the_book(face, psyche, dc)).marginals
        chances = (
            *(effects.probability(each) for each in ("full", "lesser", "none")),
            backlash.probability(True),
        )
        assert odds_shown(net, psyche) == chances


@pytest.mark.parametrize(
    ("face", "net", "psyche", "working"),
    [
        (7, 0, 3, "7 + 3 Psyche = 10 against DC 12, lesser effect."),
        (9, 0, 0, "9 + 0 Psyche = 9 against DC 12, no effect."),
        (2, 0, 0, "2 + 0 Psyche = 2 against DC 12, no effect, and a Backlash."),
        (1, 4, 0, "natural 1 + 0 Psyche = 1 against DC 0, full effect, and a Backlash."),
        (20, -6, 0, "natural 20 + 0 Psyche = 20 against DC 30, full effect, and a Backlash."),
    ],
)
def test_a_roll_shows_its_working(face, net, psyche, working):
    circle = Circle(psyche)
    entry = circle.do("roll", face, dc=circle.offer(net))
    assert entry.text == f"Ash bends reality with “Call the wind”, “Turn the ferry”: {working}"
