"""The grammar of free dice, and the terms that are built from what it reads."""

import re
from dataclasses import replace
from functools import cache

from lark import Lark, Token, Transformer, v_args

from rules.dice.limits import MOST_SIDES, BadExpression, PastALimit
from rules.dice.modifiers import Modifier, modified, selection_of, target_after
from rules.dice.pools import Digits, Pool, Selection, Sides, Target
from rules.dice.terms import Bracketed, Group, Negated, Operation, RolledCount, Tagged, Term, bounds, spelled
from rules.dice.typed import Typed

# It takes in more than is allowed (`r1`, `>7`, `/1d4`), so that a refusal can say what to type.
# A comparison straight after dice is read as theirs, and `TermBuilder` decides whether it is the total's.
GRAMMAR = r"""
    roll: sum [comparison]
    ?sum: product | sum (PLUS | MINUS) product       -> operation
    ?product: factor | product (TIMES | OVER) factor -> operation
    ?factor: tagged | "+" tagged | "-" tagged        -> negated
    ?tagged: atom | atom TAG
    ?atom: pool | bracketed | group | NUMBER         -> number
    bracketed: "(" sum ")"
    group: "{" sum ("," sum)* "}" [selection]

    pool: [NUMBER | bracketed] D [NUMBER | PERCENT | FUDGE] (modifier | selection)*
    modifier: (REROLL | EXPLOSION | SUCCESS) [target] | FAILURE target | LEAST NUMBER | comparison
    selection: SELECTION [NUMBER] -> modifier
    ?target: NUMBER | comparison
    comparison: COMPARISON [MINUS] NUMBER

    D: "d"
    PERCENT: "%"
    FUDGE: /(?<=d)f|(?<=d )f/
    REROLL: /r[or]?|ir/
    EXPLOSION: /[!xe]|ie/
    LEAST: /min?/
    SELECTION: /[kd][hl]?|p[hl]/
    SUCCESS: /cs|t/
    FAILURE: /(?<!d)(?<!d )f/
    COMPARISON: /[<>]=?|=[<>=]?|[≤≥]/
    NUMBER: /[0-9]+/
    TAG: /\[_*\]/
    PLUS: "+"
    MINUS: "-"
    TIMES: "*"
    OVER: "/"
    %ignore " "
"""

Comparison = tuple[Token, int]


@cache
def parser() -> Lark:
    return Lark(GRAMMAR, start="roll", parser="lalr")


@v_args(inline=True)
class TermBuilder(Transformer[Token, tuple[Term, Target | None]]):
    def __init__(self, typed: Typed, *, logged: bool) -> None:
        super().__init__()
        self._typed, self._logged = typed, logged
        self._counts_dice = False
        self._for_the_total: tuple[str, int] | None = None
        self.plain_d20s = 0

    number = int
    negated = Negated
    bracketed = Bracketed

    def roll(self, term: Term, comparison: Comparison | None) -> tuple[Term, Target | None]:
        if not (against := comparison or self._for_the_total):
            return term, None
        if spelled(term).endswith("!"):  # Or the target would be read as the explosion's.
            term = Bracketed(term)
        return term, target_after(spelled(term), str(against[0]), against[1])

    def operation(self, left: Term, sign: Token, right: Term) -> Term:
        divisor = right.inner if isinstance(right, Tagged) else right
        if sign == "/" and not (isinstance(divisor, int) and divisor > 0):
            raise BadExpression("You can only divide by a plain number, 1 or more, as in 3d6/2.")
        return Operation(left, str(sign), right)

    def tagged(self, term: Term, mask: Token) -> Term:
        tag = self._typed.text[mask.start_pos : mask.end_pos][1:-1].strip()
        return Tagged(term, tag) if tag else term

    def group(self, *parts: Term | Modifier | None) -> Group:
        members = tuple(part for part in parts if not isinstance(part, Modifier | None))
        selection = selection_of(parts[-1]) if isinstance(parts[-1], Modifier) else None
        if (
            not selection
            or len(members) < 2
            or not 1 <= selection.count <= len(members) - (not selection.keeps)
        ):
            raise BadExpression("Braces hold several rolls, and then how many to keep, as in {1d20,1d12}kh1.")
        return Group(members, selection)

    def comparison(self, sign: Token, minus: Token | None, number: Token) -> Comparison:
        return sign, -int(number) if minus else int(number)

    def modifier(self, word: Token | Comparison, target: Token | Comparison | None = None) -> Modifier:
        if isinstance(word, tuple):
            return Modifier("success", "", *word, stands_apart=self._stands_apart(word[0]))
        comparison, number = target if isinstance(target, tuple) else ("", int(target) if target else None)
        return Modifier(word.type.lower(), str(word), comparison, number, self._stands_apart(word))

    def pool(self, count: Token | Bracketed | None, d: Token, sides: Token | None, *typed: Modifier) -> Term:
        pool, modifiers = _bare_pool(count, sides), list(typed)
        if modifiers and not modifiers[-1].word and self._is_for_the_total(pool, d, modifiers):
            last = modifiers.pop()
            self._for_the_total = (last.comparison, last.number or 0)
        if isinstance(pool, Digits) and modifiers:
            raise BadExpression(
                f"{pool} is read as digits, and takes no modifier. For one die, type 1{pool}."
            )
        if (pool.count, pool.sides) == (1, 20) and not modifiers and not isinstance(count, Bracketed):
            self.plain_d20s += 1
            if self._typed.advantage:
                return Pool(
                    2, 20, selection=Selection(keeps=True, highest="adv" in self._typed.advantage, count=1)
                )
        pool = modified(pool, modifiers)
        if pool.success:
            self._counts_dice = True
            if not (self._logged or pool.says_cs or pool.success.face in pool.faces):
                raise BadExpression("A target for the total comes last, as one number, as in 3d6+2<=12.")
        return RolledCount(count, pool) if isinstance(count, Bracketed) else pool

    def _stands_apart(self, token: Token) -> bool:
        return self._typed.notation[: token.start_pos].endswith(" ")

    def _is_for_the_total(self, pool: Pool, d: Token, modifiers: list[Modifier]) -> bool:
        """Whether the comparison that ends these dice ends the roll, and no one die could be meant."""
        *others, comparison = modifiers
        if re.search(r"[\])},*/+]|[^<>=≤≥ ] *-", self._typed.notation[d.start_pos :]):
            return False
        if self._logged:  # `3d6<=7` once counted dice. The log spells a total's target with spaces.
            return comparison.stands_apart
        before = self._typed.notation[: d.start_pos]
        ends_a_sum = pool.count == 1 and re.search(r"\S.*[-+*]", before) and not self._counts_dice
        counted_already = any(each.kind == "success" for each in others)
        return bool(
            comparison.number not in pool.faces or isinstance(pool, Digits) or ends_a_sum or counted_already
        )


def _bare_pool(count: Token | Bracketed | None, sides: Token | None) -> Pool:
    if count is None and sides in ("66", "666"):
        return Digits(len(sides or ""), 6)
    if not isinstance(count, Bracketed):
        pool = Pool(int(count or 1), _sides(sides))
        if not pool.count:
            raise BadExpression(
                f"{pool} has no dice to roll. Roll at least one, as in {replace(pool, count=1)}."
            )
        return pool
    pool = Pool(
        bounds(count)[0], _sides(sides)
    )  # Its modifiers must suit the fewest dice that it could have.
    if pool.count < 1:
        raise BadExpression("That could come to no dice at all. Roll a number of 1 or more, as in (1d4)d6.")
    if pool.sides == 1:
        raise BadExpression("“d1” after brackets could be dice or a drop. To drop a die, type 4d6dl1.")
    return pool


def _sides(typed: Token | None) -> Sides:
    if typed == "f":
        return "F"
    sides = 100 if typed == "%" else int(typed or 6)
    if not 1 <= sides <= MOST_SIDES:
        raise PastALimit(f"A die has from 1 to {MOST_SIDES:,} sides, as in 1d6 or 1d100.")
    return sides
