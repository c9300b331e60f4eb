import pytest

from rules import RandomDice, RealDice, Refusal
from rules.dice import Die, parse


def rolled(typed, faces):
    dice = RealDice(faces)
    roll = parse(typed).roll(dice)
    dice.check_all_used()
    return roll


@pytest.mark.parametrize(
    ("typed", "faces", "working"),
    [
        ("1d20+5 adv spot", [17, 4], "2d20kh1 [17, 4 dropped] + 5 = 22"),
        ("1d20+5 dis", [17, 4], "2d20kl1 [17 dropped, 4] + 5 = 9"),
        ("d%", [37], "1d100 [37] = 37"),
        ("4d6d1", [2, 5, 2, 6], "4d6dl1 [2, 5, 2 dropped, 6] = 13"),
        ("4dF+2", [1, 2, 3, 1], "4dF [-1, 0, 1, -1] + 2 = 1"),
        ("2d6!+1d4", [6, 2, 6, 1, 4], "2d6! [6 exploded, 2, 6 exploded, 1] + 1d4 [4] = 19"),
        ("2d6ro1", [1, 4, 1], "2d6ro1 [1 rerolled, 4, 1] = 5"),
        ("2d6rr1", [1, 4, 1, 3], "2d6rr1 [1 rerolled, 4, 1 rerolled, 3] = 7"),
        ("1d6ro1!", [1, 6, 1, 1], "1d6ro1! [1 rerolled, 6 exploded, 1 rerolled, 1] = 7"),
        ("2d6!kl1", [6, 3, 2], "2d6!kl1 [6 exploded and dropped, 3 dropped, 2] = 2"),
        ("3d10>=8", [8, 7, 10], "3d10>=8 [8 counted, 7, 10 counted] = 2"),
        ("(1d8+2)*2", [5], "(1d8 [5] + 2) * 2 = 14"),
        ("10-1d4-1d4*2", [1, 3], "10 - 1d4 [1] - 1d4 [3] * 2 = 3"),
        ("5+-1d4", [3], "5 + -1d4 [3] = 2"),
        ("d66", [3, 5], "d66 [3, 5] = 35"),
        ("3d10 t8 f1", [1, 1, 9], "3d10>=8f1 [1 subtracted, 1 subtracted, 9 counted] = -1"),
        ("2d6min3", [1, 5], "2d6min3 [1 raised to 3, 5] = 8"),
        ("{d20,2d6+1}kh1", [7, 3, 4], "{1d20 [7] dropped, 2d6 [3, 4] + 1}kh1 = 8"),
        ("(1d4)d6", [2, 6, 5], "(1d4 [2])d6 [6, 5] = 11"),
        ("3d6/2", [1, 2, 4], "3d6 [1, 2, 4] / 2 = 3"),
        ("(1d4-4)/2", [1], "(1d4 [1] - 4) / 2 = -2"),
        ("1d8[fire]+1d6[cold]", [7, 2], "1d8 [7] [fire] + 1d6 [2] [cold] = 9"),
    ],
)
def test_the_working_shows_every_face_and_what_became_of_it(typed, faces, working):
    roll = rolled(typed, faces)
    assert roll.working == working
    assert roll.total == int(working.split()[-1])


@pytest.mark.parametrize(
    ("last", "verdict"), [(4, "11, needing 11 or more: success"), (3, "10, needing 11 or more: failure")]
)
def test_a_total_that_meets_its_target_succeeds(last, verdict):
    roll = rolled("3d6>=11", [2, 5, last])
    assert (roll.working, roll.success) == (f"3d6 [2, 5, {last}] = {verdict}", last == 4)


@pytest.mark.parametrize(
    ("logged", "faces", "total"),
    [("1d66", [59], 59), ("3d6<=7", [2, 5, 6], 3), ("5 + 1d20>=15", [16], 6), ("3d6 <= 7", [2, 5, 6], 13)],
)
def test_a_logged_roll_keeps_the_meaning_that_it_had(logged, faces, total):
    assert parse(logged, logged=True).roll(RealDice(faces)).total == total


def test_each_die_says_what_became_of_it():
    assert rolled("2d6ro1!kh2cs>=5", [1, 6, 2, 4]).dice == [
        Die(6, 1, rerolled=True),
        Die(6, 6, exploded=True, counted=True),
        Die(6, 2, dropped=True),
        Die(6, 4),
    ]


def test_fudge_dice_are_drawn_as_d3_and_shown_from_minus_one():
    dice = RealDice([1, 2, 3, 20])
    roll = parse("3dF+d20").roll(dice)
    assert dice.rolled == [(3, 1), (3, 2), (3, 3), (20, 20)]
    assert roll.faces == [-1, 0, 1, 20]
    assert [die.sides for die in roll.dice] == ["F", "F", "F", 20]


def test_explosions_stop_at_200_dice_and_leave_room_for_the_dice_written_after():
    roll = parse("1d6!+10d4").roll(RandomDice(lambda sides: sides - 1))
    assert roll.faces == [6] * 190 + [4] * 10
    assert roll.working.endswith("= 1180 (stopped at 200 dice)")


def test_rerolls_stop_at_200_dice_and_the_last_face_stands():
    roll = parse("1d6rr1").roll(RandomDice(lambda sides: 0))
    assert len(roll.dice) == 200
    assert roll.working.endswith("= 1 (stopped at 200 dice)")


def test_a_roll_that_ends_on_its_200th_die_was_not_stopped():
    assert rolled("1d6!", [6] * 199 + [5]).working.endswith("= 1199")


def test_real_dice_ask_for_the_die_that_an_explosion_earned():
    with pytest.raises(Refusal, match="takes 3 dice, and you entered 2"):
        rolled("2d6!", [6, 1])


@pytest.mark.parametrize(
    ("typed", "face", "sentence"),
    [
        (
            "1dF",
            -1,
            "A d3 has no face -1. A Fudge die counts as one: type 1 for minus, 2 for blank and 3 for plus.",
        ),
        ("1d6", 0, "A d6 has no face 0. Type one number for each die, with spaces between."),
        ("1d6", 7, "A d6 has no face 7. Type one number for each die, with spaces between."),
    ],
)
def test_a_real_face_that_the_die_lacks_is_refused_with_what_to_type(typed, face, sentence):
    with pytest.raises(Refusal) as refusal:
        rolled(typed, [face])
    assert (str(refusal.value), refusal.value.field) == (sentence, "faces")


@pytest.mark.parametrize(("typed", "takes"), [("7", "no dice"), ("1d6", "1 die")])
def test_real_dice_that_are_left_over_are_refused(typed, takes):
    with pytest.raises(Refusal, match=f"^This takes {takes}, and you entered 2") as refusal:
        rolled(typed, [1, 1])
    assert refusal.value.field == "faces"
