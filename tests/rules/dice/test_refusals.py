import pytest

from rules import Refusal
from rules.dice import check_limits, parse_rolls


def refusal_of(typed):
    with pytest.raises(Refusal) as refused:
        parse_rolls(typed)
    assert refused.value.field == "expression"
    return str(refused.value)


@pytest.mark.parametrize(
    ("typed", "reason", "instead"),
    [
        ("5d10>7", "disagree", "5d10>=7"),
        ("5d10>7", "disagree", "5d10>=8"),
        ("2d6ro<3", "disagree", "2d6ro<=2"),
        ("3d6!>5", "disagree", "3d6!>=5"),
        ("2d6r1", "disagree", "2d6ro1"),
        ("2d6r1", "disagree", "2d6rr1"),
        ("1d6x10", "multiply or explode", "1d6*10"),
        ("1d6 x 2", "multiply or explode", "1d6!2"),
        ("(1d6+1)x2", "doesn't multiply", "(1d8+2)*2"),
        ("8d6 d4", "another die or a drop", "8d6 + d4"),
        ("4d6kh3ro1", "rerolled, then", "4d6ro1kh3"),
        ("5d10>=8!", "rerolled, then", "5d10!cs>=8"),
        ("2d6r2", "disagree", "2d6ro2"),
        ("2d6r", "disagree", "2d6ro1"),
        ("8d6 d2", "another die or a drop", "8d6dl2"),
        ("1d6x7", "Type 1d6*7 to multiply.", "1d6*7"),
        ("3d6!!", "at most one", "4d6ro1!kh3"),
        ("2d6ro", "needs a face", "2d6ro=1"),
        ("2d6foo", "“foo” is not dice notation", "2d6 # damage"),
        ("1d20+3dex", "“dex” is not dice notation", "2d6 # damage"),
        ("1d20+STR", "“STR” is not dice notation", "2d6 # damage"),
        ("1d6²", "“²” is not dice notation", "2d6 # damage"),
        ("1d20 + STR", "missing after “+”", "1d20+5"),
        ("1d20 5", "sign is missing", "1d20 + 5"),
        ("1d20 1d6", "sign is missing", "1d20 + 5"),
        ("2d6*1.5", "whole numbers", "2d6*3/2"),
        ("2d6^2", "“^2” doesn't belong", "2d6+1"),
        ("1d8 [fire", "pairs", "1d8 [fire]"),
        ("(1d8+2", "pairs", "(1d8+2)*2"),
        ("1d20+5>15", "disagree", "1d20 + 5>=16"),
        ("1d20+5>=10+5", "comes last", "1d20+5>=15"),
        ("3d6<=12+2", "comes last", "3d6+2<=12"),
        ("2d6 ! Fire damage", "comment in Dice Maiden", "2d6 # Fire damage"),
        ("2d6+1 ! Fire", "comment in Dice Maiden", "2d6+1 # Fire"),
        *[
            (f"4d6 {word}", "another dice tool's modifier", f"4d6 # {word}")
            for word in [
                "b1",
                "c1",
                "i1",
                "km2",
                "ds6",
                "rg5",
                "irg5",
                "ex1",
                "TL3",
                "adv1",
                "dis1",
                "i 1",
                "b",
                "gb",
            ]
        ],
        ("1d20+5 t8", "straight after", "6d10 t8 + 1"),
        ("6d10 f1", "name both", "6d10 t8 f1"),
        ("6d10 t8 f9", "both a success and a failure", "6d10 t8 f1"),
        ("6d10>=8f2", "disagree", "6d10>=8f<=2"),
        ("3d6 e5", "disagree", "3d6!>=5"),
        ("8d6min7", "no face 7", "8d6min2"),
        ("d66kh1", "read as digits", "1d66"),
        ("{1d20,1d12}", "how many to keep", "{1d20,1d12}kh1"),
        ("{1d20,1d12}kh3", "how many to keep", "{1d20,1d12}kh1"),
        ("(1d4-1)d6", "no dice at all", "(1d4)d6"),
        ("(4d6)d1", "dice or a drop", "4d6dl1"),
        ("(level)d6", "starts with its dice", "1d20+5"),
        ("2d6, 3d8", "between separate rolls", "2d6; 3d8"),
        ("3d6//2", "doesn't belong", "2d6+1"),
        ("1d8 fire + 1d6 cold", "more of the roll", "1d8 # fire + 1d6 cold"),
        ("1d20 attack -2", "more of the roll", "1d20 # attack -2"),
        ("2d6 fire-2", "more of the roll", "2d6 # fire-2"),
        ("2d6 (fire)−10", "more of the roll", "1d8 [fire] + 2"),
        ("8d6 fire/2", "more of the roll", "8d6 # fire/2"),
        ("3d6 e", "notation or a word", "3d6!"),
        ("3d6 e +2", "notation or a word", "3d6!"),
        ("1d20 plus 5", "more of the roll", "1d8 [fire] + 2"),
        ("1d20 ± 5", "more of the roll", "1d8 [fire] + 2"),
        ("1d20+5 stealth adv", "label or change the roll", "1d20+5 adv"),
        ("1d6 x marks the spot", "The lone “x” could be notation or a word", "3d6x # damage"),
        ("2d6 adv", "one plain d20", "2d6kh1"),
        ("d20+d20 adv", "one plain d20", "1d20+5 adv"),
        ("d20 adv dis", "both", "1d20+5 adv"),
        ("", "starts with its dice", "1d20+5"),
        ("stealth", "starts with its dice", "1d20+5"),
        ("1d0", "from 1 to 10,000 sides", "1d6"),
        ("0d6", "no dice", "1d6"),
        ("1d6/0", "divide by a plain number", "3d6/2"),
        ("6/1d6", "divide by a plain number", "3d6/2"),
        ("1d6/(1-1)", "divide by a plain number", "3d6/2"),
        ("2d6kh3", "can't keep 3 of 2", "4d6kh3"),
        ("2d6kh0", "can't keep 0 of 2", "2d6kh1"),
        ("2d6dl2", "can't drop 2 of 2", "3d6dl2"),
        ("3d6e7", "never shows 7. Name a face from 1 to 6,", "3d6e=6"),
        ("5d10cs>=11", "never shows 11 or more", "5d10cs=10"),
        ("5d10cs<=0", "never shows 0 or less", "5d10cs=10"),
        ("d1!", "never end", "1d6!"),
        ("1d6rr<=6", "never end", "1d6rr<=2"),
        ("1d6!>=1", "never end", "1d6!"),
        ("1d6rr<=5!", "never end", "1d6!"),
    ],
)
def test_a_refusal_gives_the_reason_and_a_form_that_works(typed, reason, instead):
    sentence = refusal_of(typed)
    assert reason in sentence
    assert instead in sentence
    assert parse_rolls(instead)[0].dice_count


@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        ("d6 " + "a" * 198, "200 characters"),
        ("+".join("d" * 51), "200 characters when written in full"),
        ("201d6", "200 dice"),
        ("100d6+101d6", "200 dice"),
        ("199d6+d20 adv", "200 dice"),
        ("9" * 90 + "d" + "6!", "200 dice"),
        ("(3d100)d6", "200 dice"),
        ("20x 11d6", "200 dice in all"),
        ("21x 1d6", "1 to 20 rolls"),
        ("0x 1d6", "1 to 20 rolls"),
        ("1d10001", "10,000 sides"),
        ("(" * 11 + "d6" + ")" * 11, "10 deep"),
        ("d10*100000000000000", "15 digits"),
        ("d10!*1000000000000", "15 digits"),
        ("999999999999999+d4", "15 digits"),
        ("1-d10000*d10000*d10000*d10000", "15 digits"),
    ],
)
def test_a_roll_past_a_limit_is_refused_with_that_limit(typed, limit):
    assert limit in refusal_of(typed)
    with pytest.raises(Refusal, match=limit):
        check_limits(typed)
