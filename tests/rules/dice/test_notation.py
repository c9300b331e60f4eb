import pytest

from rules.dice import parse, parse_rolls

SPELLINGS = {
    "1d20": ["d20", "D20", " 1d20\n", "1d020", "+d20", "1d2\u200b0", "1d20 #", "1d20 []"],
    "1d20 + 4": ["1D20+4", "１ｄ２０＋４", "١d٢٠+٤", "1d20\u00a0+\u30004"],
    "2d6 + 1": ["2 d 6 + 1", "2d 6+1", "2 d6 +1"],
    "1d20 - 1": ["1d20−1", "1d20 – 1", "1d20－1"],
    "1d20 + -1": ["1d20+-1"],
    "1d6 * 10": ["1d6×10", "1d6*10"],
    "1d100": ["d%", "d100", "ｄ％"],
    "3d6": ["3D", "3 d"],
    "3d6 + 1d6": ["3d6+1D", "3D+D"],
    "4dF": ["4dF", "4 d F"],
    "4dF + 2": ["4df+2"],
    "4d6kh3": ["4d6kh3", "4d6k3", "4D6 KH 3", "4Dkh3"],
    "2d20kh1": ["2d20kh", "2d20k", "d20 advantage"],
    "2d20kl1": ["2d20kl"],
    "4d6dl1": ["4d6dl1", "4d6d1", "4d6pl1", "4d6dl", "4d6 d1"],
    "4d6dh1": ["4d6dh1", "4d6ph1"],
    "2d20kh1 + 5": ["1d20+5 adv", "1d20 ADV +5", "adv d20+5"],
    "2d20kl1 + 5": ["1d20+5 dis", "1d20+5 disadvantage"],
    "1d4 + 2d20kh1": ["1d4+1d20 adv"],
    "3d6!": ["3d6!", "3d6x", "3d6e6", "3d6e", "3d6 x", "3d6 e 6", "3d6!6"],
    "3d6!>=5": ["3d6x>=5", "3d6!≥5"],
    "3d6! - 1": ["3d6!-1"],
    "2d6ro1": ["2d6ro1", "2d6ro=1"],
    "2d6ro<=2": ["2d6ro<=2", "2d6ro≤2"],
    "2d6rr1": ["2d6rr1"],
    "4dFro=-1": ["4dfro=-1"],
    "5d10>=8": ["5d10>=8", "5d10cs>=8", "5d10 >= 8", "5d10=>8"],
    "5d10!cs>=8": ["5d10!cs>=8", "5d10xcs>=8", "5d10!10>=8"],
    "(1d8 + 2) * 2": ["(1d8+2)*2", "（1d8+2）×2"],
    "3d6 / 1": ["3d6/1"],
    "3d6 / 2 [resisted]": ["3d6/2[resisted]"],
    "4dFro0": ["4dfro=0"],
    "3d6cs>=0": ["3d6cs>=0"],
    "3d6 <= 7": ["3d6<=7"],
    "3d6 >= 11": ["3d6>=11", "3D ≥ 11"],
    "1d20 + 5 >= 15": ["1d20+5>=15"],
    "5 + 1d20 >= 15": ["5+1d20>=15"],
    "5 + 1d20cs>=15": ["5+1d20cs>=15"],
    "2d20kh1 + 5 >= 15": ["1d20+5>=15 adv"],
    "(2d6) >= 5": ["(2d6)>=5"],
    "(3d6!) >= 11": ["3d6e6>=11"],
    "5d10>=8 >= 3": ["5d10>=8>=3", "5d10 t8 >= 3"],
    "2d10>=8 + 1d6>=4": ["2d10>=8+1d6>=4"],
    "6d10>=8": ["6d10 t8", "6D10T8", "6d10 t 8"],
    "6d10>=8f1": ["6d10t8 f1", "6d10 f1 t8", "6d10>=8f1"],
    "6d10>=8f<=2": ["6d10 t8 f2"],
    "4d10!cs>=8": ["4d10 t8 ie10"],
    "4d6!": ["4d6 ie6", "4d6ie", "4d6 ie"],
    "4d6!>=5": ["4d6 ie5"],
    "4d6rr1": ["4d6 ir1"],
    "4d6rr<=2kh3": ["4d6 k3 ir2"],
    "8d6min2": ["8d6mi2", "8d6min2", "8d6 min2"],
    "d66": ["d66", "D66"],
    "d666 + 1": ["d666+1"],
    "d66 >= 4": ["d66>=4"],
    "1d66": ["1d66"],
    "{1d20, 1d12}kh1": ["{1d20,1d12}kh1", "{ d20 , d12 } k", "{d20 ,d12}kh"],
    "(1d4)d6": ["(1d4)d6", "(d4) D"],
    "1d6rr<=2!>=4": ["1d6rr<=2!>=4"],
    "1d3rr1!": ["1d3rr1!"],
    "3d6 / 2": ["3d6/2", "3d6÷2"],
    "1d8 [fire] + 1d6 [cold]": ["1d8 [fire] + 1d6 [cold]", "1d8[ fire ]+1d6［cold］"],
    "1d8 [Огонь #2 + d6]": ["1d8[Огонь #2 + d6]"],
}


@pytest.mark.parametrize(
    ("typed", "understood"), [(typed, text) for text, spellings in SPELLINGS.items() for typed in spellings]
)
def test_every_spelling_of_a_roll_is_understood_as_one(typed, understood):
    expression = parse(typed)
    assert (expression.text, expression.label) == (understood, None)


@pytest.mark.parametrize(
    ("typed", "understood", "label"),
    [
        ("1d20+5 spot the door", "1d20 + 5", "spot the door"),
        ("1d20+5 # spot", "1d20 + 5", "spot"),
        ("1d20+5 // spot", "1d20 + 5", "spot"),
        ("1d20//spot + 2", "1d20", "spot + 2"),
        ("(Attack) 1d20+5", "1d20 + 5", "Attack"),
        ("(Attack 2) d20 the ogre", "1d20", "Attack 2 the ogre"),
        ("1d20+5 DC15", "1d20 + 5", "DC15"),
        ("4d6 # i1", "4d6", "i1"),
        ("1d6 min", "1d6", "min"),
        ("1d20 I attack", "1d20", "I attack"),
        ("2d6! Fire damage", "2d6!", "Fire damage"),
        ("1d20#Spot", "1d20", "Spot"),
        ("1d20+5 adv Stealth", "2d20kh1 + 5", "Stealth"),
        ("1d20 # adv + 1d6", "1d20", "adv + 1d6"),
        ("2d20 kh stealth", "2d20kh1", "stealth"),
        ("1d8 [fire] torch", "1d8 [fire]", "torch"),
        ("1d20 vs DC 15", "1d20", "vs DC 15"),
        ("1d20 room B-12", "1d20", "room B-12"),
        ("1d20 spot Okafor-04417", "1d20", "spot Okafor-04417"),
        ("1d20 (stealth)", "1d20", "(stealth)"),
        ("2d6 press the advantage", "2d6", "press the advantage"),
        ("１ｄ２０　偵察！", "1d20", "偵察！"),
        ("1d20 İstanbul'da Straße", "1d20", "İstanbul'da Straße"),
        ("1d20 בדיקה", "1d20", "בדיקה"),
        ("1d20 🔥", "1d20", "🔥"),
    ],
)
def test_a_label_is_kept_as_typed_and_apart_from_the_roll(typed, understood, label):
    expression = parse(typed)
    assert (expression.text, expression.label) == (understood, label)


@pytest.mark.parametrize(
    "word",
    ["dodge", "dex", "DX", "de", "dé", "d'Artagnan", "red", "fire", "x-ray", "khan", "advance", "disarm"],
)
def test_a_whole_word_is_never_dice(word):
    expression = parse(f"1d20 + 3 {word}")
    assert (expression.text, expression.label) == ("1d20 + 3", word)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1d20+5 adv", "2 twenty-sided dice, keep the highest, plus 5"),
        ("4d6d2", "4 six-sided dice, drop the lowest 2"),
        ("4dF-1", "4 Fudge dice, minus 1"),
        ("d7!/2", "1 7-sided die, roll another for each 7, divided by 2 and rounded down"),
        ("5d10rr1>=8", "5 ten-sided dice, reroll 1 every time, count those that show 8 or more"),
        ("2d6ro<=2 [fire]", "2 six-sided dice, reroll 2 or less once (fire)"),
        ("1d8+2*3", "1 eight-sided die, plus (2, times 3)"),
        ("-1d4", "negative 1 four-sided die"),
        ("d2+d3+d12", "1 two-sided die, plus 1 three-sided die, plus 1 twelve-sided die"),
        ("d66", "2 six-sided dice, read as digits"),
        ("3d6>=11", "3 six-sided dice, for a total of 11 or more"),
        ("(1d4)d6", "(1 four-sided die) six-sided dice"),
        ("20", "20, with no dice"),
    ],
)
def test_the_explanation_says_the_roll_in_plain_words(typed, words):
    assert parse(typed).explanation == words


@pytest.mark.parametrize(
    "typed",
    [
        "200d10000",
        "100d6+100d6",
        "(" * 10 + "d6" + ")" * 10,
        "d6 " + "a" * 197,
        "d9*111111111111111",
        "d1*999999999999999",
        "999999999999999*d1",
    ],
)
def test_a_roll_may_reach_each_limit(typed):
    assert parse(typed).dice_count


def test_a_long_roll_is_spelled_without_spaces_so_that_it_can_be_typed_again():
    typed = "+".join(["1d6"] * 50)
    assert parse(typed).text == typed


def test_a_roll_keeps_its_spaces_up_to_200_characters():
    spaced = " + ".join(["1d6"] * 33) + " + 10"
    assert (len(spaced), parse(spaced).text) == (200, spaced)


@pytest.mark.parametrize(
    ("typed", "rolls"),
    [
        *[(typed, [("4d6kh3", None)] * 6) for typed in ("6x 4d6k3", "6 4d6 k3", "6X4d6k3")],
        ("20 1d6", [("1d6", None)] * 20),
        ("2d6 ; 3d8;", [("2d6", None), ("3d8", None)]),
        ("1d20 hit; 2x d8 [a;d6] harm", [("1d20", "hit"), *[("1d8 [a;d6]", "harm")] * 2]),
        ("(Stats) 2 3d6", [("3d6", "Stats")] * 2),
        ("6 d20", [("6d20", None)]),
        ("1d20 spot; listen", [("1d20", "spot; listen")]),
        ("1d20 # spot; 1d6", [("1d20", "spot; 1d6")]),
    ],
)
def test_separate_rolls_are_each_understood_by_themselves(typed, rolls):
    assert [(roll.text, roll.label) for roll in parse_rolls(typed)] == rolls
