"""A move's odds, against icepool and against rolling every way that its dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from icepool import d6, d10

from rules import RandomDice, Refusal
from rules.custom import views
from rules.custom.attempts import Attempt
from rules.custom.definition import Move, Outcome
from rules.custom.presets import PRESETS
from rules.custom.reading import read_definition
from rules.custom.standing import Standing
from rules.custom.state import Sheet
from tests.support.definitions import NIGHT_COURIERS, random_definition

FUDGE = icepool.Die([-1, 0, 1])


def attempt(text, move, values=None, **answers):
    definition = read_definition(PRESETS.get(text, text))
    return Attempt.of(definition.moves[move], Standing.of(definition, values or {}).values, answers)


def chances_of(die):
    return {label: die.probability(label) for label in die.outcomes()}


def possible(attempt):
    return {label: chance for label, chance in attempt.chances().items() if chance}


def on_a_test(roll, when):
    outcomes = [Outcome(when=when, label="Yes"), Outcome(label="No")]
    return Attempt.of(Move(label="A move", roll=roll, outcomes=outcomes), {}, {})


def highest_d6(dice, labels):
    critical, six, middling, low = labels

    def read(faces):
        return critical if faces.count(6) > 1 else six if 6 in faces else middling if max(faces) > 3 else low

    return d6.pool(dice).expand().map(read, star=False)


@pytest.mark.parametrize(("nerve", "bonus"), [(0, 0), (1, 0), (2, 1), (3, 2)])
def test_a_pool_counts_its_dropped_sixes(nerve, bonus):
    oracle = highest_d6(nerve + bonus + 1, ("Critical", "Clean", "At a cost", "Caught"))
    assert possible(attempt(NIGHT_COURIERS, "run", {"nerve": nerve}, bonus=bonus)) == chances_of(oracle)


def test_named_rolls_are_independent():
    assert attempt(NIGHT_COURIERS, "face_off").chances()["You hold"] == (d6 + 1 > d10).probability(True)


def test_with_no_dice_the_pool_preset_takes_the_lower_of_two_and_has_no_critical():
    assert possible(attempt("d6_pool", "action")) == {
        "Success": Fraction(1, 36),
        "At a cost": Fraction(8, 36),
        "Bad": Fraction(27, 36),
    }
    oracle = highest_d6(3, ("Critical", "Success", "At a cost", "Bad"))
    assert possible(attempt("d6_pool", "action", {"fight": 2}, push=1)) == chances_of(oracle)


@pytest.mark.parametrize("stat", [1, 2, 3])
def test_the_other_presets_have_their_games_odds(stat):
    moves = (2 @ d6 + stat).map(lambda total: "Hit" if total > 9 else "Weak hit" if total > 6 else "Miss")
    assert possible(attempt("2d6_moves", "fight", {"might": stat})) == chances_of(moves)

    shifts = (4 @ FUDGE + stat + 2 - 3).clip(-1, 3)
    names = {-1: "Failure", 0: "Tie", 1: "Success", 2: "Success", 3: "With style"}
    acting = attempt("approaches", "act", {"careful": stat}, against=3, invokes=1)
    assert possible(acting) == chances_of(shifts.map(names))

    def beaten(action, one, other):
        return ("Miss", "Weak hit", "Strong hit")[(action > one) + (action > other)]

    facing = attempt("challenge_dice", "face", {"edge": stat}, adds=3)
    assert possible(facing) == chances_of(icepool.map(beaten, (d6 + stat + 3).clip(None, 10), d10, d10))

    in_the_zone = attempt("heart_rate", "push", {"muscle": stat + 1, "pulse": 150})
    assert in_the_zone.chances()["Success"] == ((stat + 2) @ d6 >= 11).probability(True)


@pytest.mark.parametrize(("answer", "percent"), [*enumerate([90, 75, 50, 25, 10])])
def test_the_oracle_says_yes_as_often_as_asked_and_twists_on_doubles(answer, percent):
    chances = attempt("challenge_dice", "oracle", chance=answer).chances()
    assert chances["Yes"] + chances["Yes, with a twist"] == Fraction(percent, 100)
    assert chances["Yes, with a twist"] + chances["No, with a twist"] == Fraction(1, 10)


@pytest.mark.parametrize(
    ("roll", "oracle"),
    [
        ("20d6", 20 @ d6),
        ("8d10kh3", d10.highest(8, 3)),
        ("6d6dh2", d6.lowest(6, 4)),
        ("12d10>=8", 12 @ (d10 >= 8)),
        ("3d6ro<=2", 3 @ d6.reroll([1, 2], depth=1)),
        ("3d6rr1", 3 @ icepool.Die([2, 3, 4, 5, 6])),
        ("(1d4)d6", icepool.d4 @ d6),
        ("{1d20, 2d8}kh1", icepool.highest(icepool.d20, 2 @ icepool.d8)),
        ("{1d4, 1d6, 1d8}kl1", icepool.lowest(icepool.d4, d6, icepool.d8)),
        ("{1d6, 1d6, 1d6}dl1", d6.highest(3, 2)),
        ("(3d6 - 10) / 2", (3 @ d6 - 10) // 2),
    ],
)
def test_any_notation_has_icepools_odds(roll, oracle):
    for target in (oracle.quantile_low(1, 4), oracle.median_high(), oracle.max_outcome()):
        assert on_a_test(roll, f"@total >= {int(target)}").chances()["Yes"] == oracle.probability(
            ">=", target
        )


def test_exploding_dice_are_followed_past_what_a_float_can_show():
    oracle = (2 @ d6.explode(depth=30)).probability(">=", 15)
    assert on_a_test("2d6!", "@total >= 15").chances()["Yes"] == pytest.approx(oracle, abs=1e-14)
    wild = icepool.highest(d10.explode(depth=30), d6.explode(depth=30)).probability(">=", 12)
    assert on_a_test("{1d10!, 1d6!}kh1", "@total >= 12").chances()["Yes"] == pytest.approx(wild, abs=1e-14)


def every_fall(attempt, most=400):
    """Each outcome's chance by really rolling, or None if the dice have more than `most` ways to fall."""
    chances, paths = Counter(), [()]
    for _ in range(most):
        if not paths:
            return dict(chances)
        chosen, sides = list(paths.pop()), []
        settled = len(chosen)

        def draw(faces, chosen=chosen, sides=sides):
            sides.append(faces)
            chosen += [0] * (len(sides) - len(chosen))
            return chosen[len(sides) - 1]

        chance, label = Fraction(1), attempt.roll(RandomDice(draw)).outcome.label
        for place, faces in enumerate(sides):
            chance /= faces
            paths += [(*chosen[:place], face) for face in range(1, faces) if place >= settled]
        chances[label] += chance
    return None


@pytest.mark.parametrize(
    ("roll", "when"),
    [
        ("3d6kh1", "count(@total) >= 2"),
        ("2d4ro1", "count(1) or count(4) == 2"),
        ("4dF", "count(-1) > count(0)"),
        ("3d4mi2", "count(1) + @total > 8"),
        ("3d6 t5 f1", "@total < 0"),
        ("d66", "@total > 43 and not count(5)"),
        ({"a": "2d4", "b": "1d6"}, "count(@b) > 1 or @total / (@b - 3) > 2"),
    ],
)
def test_count_reads_the_same_dice_in_the_odds_as_in_the_roll(roll, when):
    assert possible(on_a_test(roll, when)) == every_fall(on_a_test(roll, when))


def test_a_random_moves_odds_are_what_rolling_it_every_way_gives():
    compared = 0
    for definition in map(read_definition, map(random_definition, range(60))):
        for move in definition.moves.values():
            try:
                rolling = Attempt.of(move, Standing.of(definition, {}).values, {})
            except Refusal:
                continue
            if "!" not in rolling.notation and (fallen := every_fall(rolling, 150)):
                assert possible(rolling) == fallen, move
                compared += len(fallen) > 1
    assert compared > 20


@pytest.mark.parametrize(
    ("roll", "when"),
    [("200d10000", "@total > 9"), ("100d20kh50", "@total > 9"), ("30d100", "count(@total / 30)"), ("9d6!kh2", "@total > 3")],
)  # fmt: skip
def test_past_the_budget_there_are_no_odds_and_the_move_still_rolls(roll, when):
    costly = on_a_test(roll, when)
    assert costly.chances() is None
    assert costly.roll(RandomDice(lambda sides: 1)).outcome.label == "Yes"


@pytest.mark.parametrize("preset", PRESETS)
def test_every_button_of_a_preset_shows_its_odds_at_once(preset):
    definition = read_definition(PRESETS[preset]).public
    for step, hurt in product((1, 2, 3), (False, True)):
        values = {key: stat.min + n % (step + 1) for n, (key, stat) in enumerate(definition.stats.items())}
        standing = Standing.of(definition, values | dict.fromkeys(definition.tracks if hurt else (), 140))
        for card in views.move_cards(standing, Sheet()):
            assert all(sum(option.chances) == 1 for option in card.options), card


def test_a_panel_leaves_dear_odds_until_they_are_asked_for():
    definition = read_definition(NIGHT_COURIERS.replace("1d6 + @nerve", "1d100").replace('1d10"', '1d100"'))
    standing = Standing.of(definition, {})
    assert [card.odds_wait for card in views.move_cards(standing, Sheet())] == [False, True]
    asked = views.move_card("face_off", definition.moves["face_off"], standing.values, {})
    assert asked.options[0].chances == (Fraction(99, 200), Fraction(101, 200))
