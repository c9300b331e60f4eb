"""Formulas: the arithmetic of free dice, with names, tests and a few functions in place of the dice.

One that has been read can't fail, whatever it is given, so no roll is ever void on a formula's account.
"""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from rules import Refusal
from rules.dice.grammar import GRAMMAR
from rules.dice.limits import MOST_CHARACTERS, MOST_NESTING
from rules.dice.terms import OPERATIONS

LARGEST = 1_000_000

_EXTENSION = r"""
    ?formula: both | formula "or" both  -> either
    ?both: denial | both "and" denial
    ?denial: test | "not" denial        -> denied
    ?test: sum | sum (TEST sum)+
    %override ?factor: atom | "+" factor | "-" factor -> negated
    %override ?atom: NUMBER -> number
        | NAME -> name
        | "(" formula ")"
        | FUNCTION "(" formula ("," formula)* ")" -> call

    NAME: /@\w+/
    FUNCTION: /min|max|if|count/
    TEST: /[<>=!]=|[<>]/
"""
_SIGNS: dict[str, Callable[[int, int], int]] = OPERATIONS | {"/": lambda one, other: other and one // other}
_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}

Scope = Mapping[Any, int]
"""Each name's number and, after a roll, how many dice show each face."""


@dataclass(frozen=True, slots=True)
class Formula:
    of: Callable[[Scope], int]
    names: frozenset[str] = frozenset()
    counts: tuple["Formula", ...] = ()
    """The argument of each `count()`."""
    size: int = 1


def _joined(of: Callable[[Scope], int], *parts: Formula) -> Formula:
    names = frozenset().union(*(part.names for part in parts))
    counts = tuple(count for part in parts for count in part.counts)
    return Formula(of, names, counts, 1 + sum(part.size for part in parts))


@v_args(inline=True)
class _Builder(Transformer[Token, Formula]):
    def number(self, digits: Token) -> Formula:
        if (number := int(digits)) > LARGEST:
            raise Refusal(f"A number is limited to {LARGEST:,}.")
        return Formula(lambda scope: number)

    def name(self, token: Token) -> Formula:
        return Formula(operator.itemgetter(key := token[1:].lower()), frozenset([key]))

    def negated(self, inner: Formula) -> Formula:
        return _joined(lambda scope: -inner.of(scope), inner)

    def denied(self, inner: Formula) -> Formula:
        return _joined(lambda scope: int(not inner.of(scope)), inner)

    def either(self, left: Formula, right: Formula) -> Formula:
        return _joined(lambda scope: left.of(scope) or right.of(scope), left, right)

    def both(self, left: Formula, right: Formula) -> Formula:
        return _joined(lambda scope: left.of(scope) and right.of(scope), left, right)

    def operation(self, left: Formula, sign: Token, right: Formula) -> Formula:
        if sign == "/" and not (right.names or right.counts or right.of({})):
            raise Refusal("It divides by zero.")
        operation = _SIGNS[sign]
        return _joined(lambda scope: operation(left.of(scope), right.of(scope)), left, right)

    def test(self, *chain: Any) -> Formula:
        """`1 < @a < 4` is two tests, as in mathematics."""
        first, links = chain[0], list(zip(map(_TESTS.__getitem__, chain[1::2]), chain[2::2], strict=True))

        def holds(scope: Scope) -> int:
            left = first.of(scope)
            for test, right in links:
                if not test(left, left := right.of(scope)):
                    return 0
            return 1

        return _joined(holds, *chain[::2])

    def call(self, function: Token, *given: Formula) -> Formula:
        match str(function), given:
            case "if", (test, then, otherwise):
                return _joined(lambda scope: (then if test.of(scope) else otherwise).of(scope), *given)
            case "if", _:
                raise Refusal("if() takes a test and two numbers, as in if(@total > 6, 2, 1).")
            case "count", (face,):
                counting = _joined(lambda scope: scope.get(face.of(scope), 0), face)
                return replace(counting, counts=(face, *face.counts))
            case "count", _:
                raise Refusal("count() takes one face, as in count(6).")
        pick = min if function == "min" else max
        return _joined(lambda scope: pick([each.of(scope) for each in given]), *given)


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR + _EXTENSION, start="formula", parser="lalr", transformer=_Builder())


@lru_cache(maxsize=8192)
def formula(written: str | int) -> Formula:
    """Or a refusal that says what to mend."""
    text = " ".join(str(written).split())
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"A formula is limited to {MOST_CHARACTERS} characters.")
    if max(accumulate((each == "(") - (each == ")") for each in text), default=0) > MOST_NESTING:
        raise Refusal(f"Brackets are limited to {MOST_NESTING} deep.")
    try:
        built: Any = _parser().parse(text)
    except UnexpectedInput as fault:
        raise Refusal(_hint(fault, text)) from None
    return built  # type: ignore[no-any-return]


def _hint(fault: UnexpectedInput, text: str) -> str:
    if isinstance(fault, UnexpectedToken) and fault.token.type == "$END":
        return "It stops short: a number or a closing bracket is missing."
    unread = text[fault.pos_in_stream :].split()[0][:20]
    if re.match(r"=(?!=)", unread):
        return "To compare, type ==, as in @total == 6."
    if re.match(r"d[\d%fF]", unread):
        return "Dice belong in a move's roll. A formula reads them as @total."
    if re.match(r"[^\W\d]", unread):
        return f"“{unread}” doesn't belong there. A name starts with @, as in @nerve."
    return f"“{unread}” doesn't belong there."
