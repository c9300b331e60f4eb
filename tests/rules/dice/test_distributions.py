"""Every way the dice can fall, against icepool's exact odds."""

from collections import Counter
from fractions import Fraction
from math import prod

import icepool
import pytest
from icepool import d

from rules import Dice
from rules.dice import parse

FUDGE = icepool.Die([-1, 0, 1])


class OutOfFaces(Exception):
    pass


class ScriptedDice(Dice):
    def __init__(self, faces):
        super().__init__()
        self.faces = faces

    def draw(self, count, sides):
        drawn = self.faces[len(self.rolled) :][:count]
        if len(drawn) < count:
            raise OutOfFaces(sides)
        return drawn


def odds(typed, most_dice=8):
    """The chance of each total, over all rolls that end within `most_dice`."""
    expression, chances, scripts = parse(typed), Counter(), [[]]
    while scripts:
        dice = ScriptedDice(scripts.pop())
        try:
            total = expression.roll(dice).total
        except OutOfFaces as wanted:
            if len(dice.faces) < most_dice:
                scripts += [[*dice.faces, face + 1] for face in range(wanted.args[0])]
        else:
            chances[total] += Fraction(1, prod(sides for sides, _ in dice.rolled))
    return dict(chances)


def odds_of(die):
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


@pytest.mark.parametrize(
    ("typed", "die"),
    [
        ("d%", d(100)),
        ("3D", 3 @ d(6)),
        ("4dF+2", 4 @ FUDGE + 2),
        ("4d6kh3", d(6).highest(4, 3)),
        ("4d4kl2", d(4).lowest(4, 2)),
        ("4d4d1", d(4).highest(4, 3)),
        ("4d4dh1", d(4).lowest(4, 3)),
        ("1d20+5 adv", d(20).highest(2) + 5),
        ("1d20+5 dis", d(20).lowest(2) + 5),
        ("2d6ro<=2", 2 @ d(6).reroll([1, 2], depth=1)),
        ("3d4ro1kh2", d(4).reroll([1], depth=1).highest(3, 2)),
        ("2dFro=-1", 2 @ FUDGE.reroll([-1], depth=1)),
        ("3d10>=8", 3 @ d(10).map(lambda face: int(face >= 8))),
        ("3d4<=2", 3 @ d(4).map(lambda face: int(face <= 2))),
        ("(1d8+2)*2", (d(8) + 2) * 2),
        ("d66", d(6) * 10 + d(6)),
        ("3d10 t8 f2", 3 @ d(10).map(lambda face: int(face >= 8) - int(face <= 2))),
        ("3d6min3", 3 @ d(6).clip(3)),
        ("{1d20,2d6}kh1", icepool.highest(d(20), 2 @ d(6))),
        ("(1d3)d4", d(3) @ d(4)),
        ("3d6/2", (3 @ d(6)) // 2),
        ("(1d4-1d6)/2", (d(4) - d(6)) // 2),
        ("1d4+1d4*-1d4", d(4) - d(4) * d(4)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_total_is_exactly_as_likely_as_it_should_be(typed, die):
    assert odds(typed) == odds_of(die)


@pytest.mark.parametrize(
    ("typed", "die"),
    [("2d4!", 2 @ d(4).explode(depth=8)), ("1d4!>=3", d(4).explode([3, 4], depth=8))],
    ids=["2d4!", "1d4!>=3"],
)
def test_explosions_have_the_right_odds_for_every_total_that_eight_dice_cover(typed, die):
    ours, theirs = odds(typed), odds_of(die)
    assert [ours.get(total) for total in range(25)] == [theirs.get(total) for total in range(25)]


def test_a_repeated_reroll_leaves_the_other_faces_equally_likely():
    ours = odds("1d6rr<=2")
    ended = sum(ours.values())
    assert ended == 1 - Fraction(1, 3) ** 8
    assert {total: chance / ended for total, chance in ours.items()} == odds_of(
        d(6).reroll([1, 2], depth="inf")
    )
