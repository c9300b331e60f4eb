import re
from random import Random

import pytest

from rules import Refusal
from rules.custom.formulas import formula
from tests.support.definitions import random_formula

SCOPE = {"a": 7, "b": -3, "c": 0, "total": 9, 6: 2, 1: 1}


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("2 + 3 * 4", 14),
        ("10 - 4 - 3", 3),
        ("@a / 2", 3),
        ("-@a / 2", -4),
        ("@a / @b", -3),
        ("2 * -@b", 6),
        ("@A", 7),
        ("1 < @a < 4", 0),
        ("1 < @a <= 7", 1),
        ("not @a == 3", 1),
        ("@c or @a and @b", -3),
        ("not @c and 0 or 5", 5),
        ("min(@a, max(@b, 1) + 1, 5)", 2),
        ("if(@total > 6, 2, 1)", 2),
        ("count(6) + count(@a - 6) * 10 + count(5)", 12),
        ("count(count(6) - 1)", 1),
        ("@a / @c", 0),
    ],
)
def test_a_formula_has_pythons_precedence_and_rounds_down(written, value):
    assert formula(written).of(SCOPE) == value


def test_a_random_formula_means_what_it_does_in_python():
    random, compared = Random(18), 0
    functions = {"pick": lambda test, a, b: a if test else b, "count": lambda face: SCOPE.get(face, 0)}
    for _ in range(600):
        written = random_formula(random, ["a", "b", "total"], 3, rolled=True)
        if random.random() < 0.5:  # With fewer brackets, precedence decides more.
            written = re.sub(r"(?<![a-z])\(((?:(?!not)[^(),])*)\)", r"\1", written)
        if len(written) <= 200:
            python = written.replace("@", "").replace("/", "//").replace("if(", "pick(")
            assert formula(written).of(SCOPE) == eval(python, functions, SCOPE), written
            compared += 1
    assert compared > 500


@pytest.mark.parametrize(
    ("written", "hint"),
    [
        ("@total = 6", "type =="),
        ("nerve + 1", "starts with @"),
        ("2d6", "Dice belong in a move's roll"),
        ("(1 + 2", "stops short"),
        ("", "stops short"),
        ("4 / (2 - 2)", "divides by zero"),
        ("if(1, 2)", "a test and two numbers"),
        ("count(1, 2)", "one face"),
        ("2 ** 99", "doesn't belong"),
        ("1.5", "doesn't belong"),
        ("__import__('os')", "doesn't belong"),
        ("1000001", "1,000,000"),
        ("1+" * 100 + "1", "200 characters"),
        ("(" * 50 + "1" + ")" * 50, "deep"),
    ],
)
def test_a_formula_that_cannot_be_read_is_refused_with_a_hint(written, hint):
    with pytest.raises(Refusal, match=re.escape(hint)):
        formula(written)


def test_whatever_is_typed_is_refused_or_always_gives_a_whole_number():
    random, read = Random(1), 0
    words = ["@a", "@c", "0", "9", "999999", "not", "and", "or", "if(", "min(", "count(", "==", "d6", "kh"]
    scraps = [*"()+-*/,<>=!@ .d'\"\\\n\x00é٣²×", *words]
    for _ in range(4000):
        pieces = re.findall(r"\w+|.", random_formula(random, ["a", "b", "c"], 3, rolled=True))
        for _ in range(random.randint(1, 2)):
            place = random.randrange(len(pieces) + 1)
            pieces[place : place + random.randint(0, 2)] = random.choices(scraps, k=random.randint(0, 2))
        try:
            built = formula("".join(pieces))
        except Refusal:
            continue
        read += 1
        for number in (0, -1_000_000, 1_000_000):
            assert type(built.of(dict.fromkeys(built.names, number))) is int
    assert 400 < read < 3000


def test_the_longest_chain_of_signs_does_not_overflow_the_stack():
    assert formula("-" * 199 + "1").of({}) == -1
