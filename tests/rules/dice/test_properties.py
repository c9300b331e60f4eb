from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules import Refusal
from rules.dice import parse
from tests.rules.dice.promises import PIECES, check_any_text, check_expression


def joined(*parts):
    return st.tuples(*(st.sampled_from(part) if isinstance(part, list) else part for part in parts)).map(
        "".join
    )


POOLS = joined(
    ["1", "2", "3", "12", "(1d2+1)"],
    ["d4", "D", " d 20", "d%", "dF"],
    ["", "ro1", " rr=1"],
    ["", "!", "!1"],
    ["", "min1"],
    ["", "k", "kl2", "dh1"],
    ["", "cs>=1", "cs<=2", " t3 f1", ">=3", "<=30"],
)
EXPRESSIONS = st.recursive(
    POOLS | st.integers(0, 99).map(str),
    lambda terms: (
        joined(terms, ["+", " − ", "×"], terms)
        | joined(["(", "-("], terms, [")", ")/3", ") [fire]", ")[# d6]"])
        | joined(["{"], terms, [","], terms, ["}kh1", "}dh"])
    ),
    max_leaves=5,
)


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_gives_a_result_or_a_readable_refusal(text):
    check_any_text(text)


@settings(max_examples=150)
@given(joined(EXPRESSIONS, ["", ">=3", "<=-11"]))
def test_the_text_as_understood_parses_to_itself_and_rolls_the_same(text):
    try:
        expression = parse(text)
    except Refusal:
        assume(False)
    check_expression(expression)
