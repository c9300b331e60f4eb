"""What holds for any text at all. The property tests and the fuzzer both check it."""

from contextlib import contextmanager
from random import Random

from rules import RandomDice, RealDice, Refusal
from rules.dice import inline_rolls, parse, parse_rolls, read_line

NAMES = {"zoe": "Zoë O'Neil", "li": "李雷", "ann": "Ann", "lee": "Ann Lee"}
ALIASES = {"li": '"Doc" Holliday'}
PIECES = [
    *"0126dDfFkxer!%+-*/()[]<>=# ×−≥２ｄé李²İ\u200b\"'.",
    *["20", "100", "d6", "2d20", "4dF", "kh", "kl", "dl", "ro", "rr", "cs", ">=", "<=", "[fire]", "[[", "]]"],
    *[
        " t4",
        " f1",
        "ie",
        " ir1",
        "min2",
        "d66",
        "{",
        "}",
        ",",
        ";",
        "3x ",
        "//",
        "(Hit) ",
        ">=11",
        "\n",
        "/me ",
    ],
    *[" adv", " dis", " spot", "/r ", "/gr ", "/w ", "gm ", "Ann ", "zoe ", "Doc"],
]


@contextmanager
def _or_a_readable_refusal():
    try:
        yield
    except Refusal as refusal:
        _check_readable(refusal)


def _check_readable(refusal):
    assert refusal.field in ("expression", "text")
    assert 20 < len(str(refusal)) < 700
    assert str(refusal).splitlines() == [str(refusal)]


def check_any_text(text):
    with _or_a_readable_refusal():
        inline_rolls(text)
    with _or_a_readable_refusal():
        line = read_line(text, NAMES, ALIASES)
        assert not (line.text and line.expression)
        if text.lstrip().lower().startswith("/w"):
            assert line.to or line.audience == "gm"
    expressions = []
    with _or_a_readable_refusal():
        expressions = parse_rolls(text)
    for expression in expressions:
        check_expression(expression)


def check_expression(expression):
    again = parse(expression.text)
    assert (again.text, again.label, again.explanation) == (expression.text, None, expression.explanation)
    assert parse(expression.text, logged=True).explanation == expression.explanation
    for below in (Random(0).randrange, lambda sides: sides - 1):
        dice = RandomDice(below)
        roll = expression.roll(dice)
        assert roll == again.roll(RealDice([face for _, face in dice.rolled]))
        assert len(roll.faces) == len(dice.rolled) <= 200
        assert abs(roll.total) < 2**53
