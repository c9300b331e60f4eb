"""The arithmetic around the dice, as a tree that can be spelled, explained and measured."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.dice.pools import Pool, Selection

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
_OPERATIONS_IN_WORDS = {
    "+": "plus {}",
    "-": "minus {}",
    "*": "times {}",
    "/": "divided by {} and rounded down",
}


@dataclass(frozen=True)
class Operation:
    left: "Term"
    sign: str
    right: "Term"


@dataclass(frozen=True)
class Negated:
    inner: "Term"


@dataclass(frozen=True)
class Bracketed:
    inner: "Term"


@dataclass(frozen=True)
class Tagged:
    """`1d8 [fire]`."""

    inner: "Term"
    tag: str


@dataclass(frozen=True)
class Group:
    """`{1d20, 1d12}kh1`: whole totals are kept or dropped."""

    members: tuple["Term", ...]
    selection: Selection


@dataclass(frozen=True)
class RolledCount:
    """`(1d4)d6`."""

    count: "Term"
    pool: Pool

    def pool_of(self, count: int) -> Pool:
        return replace(self.pool, count=count)

    @property
    def largest_pool(self) -> Pool:
        return self.pool_of(bounds(self.count)[1])

    @property
    def kind(self) -> str:
        """`d6`, with its modifiers."""
        return str(self.pool).lstrip("0123456789")


Term = int | Pool | Operation | Negated | Bracketed | Tagged | Group | RolledCount


def parts_of(term: Term) -> list[Term]:
    """`term` and all within it, in the order written."""
    match term:
        case int() | Pool():
            return [term]
        case Operation(left, _, right):
            inner = [left, right]
        case Group(members):
            inner = list(members)
        case RolledCount(count):
            inner = [count, term.largest_pool]
        case _:
            inner = [term.inner]
    return [term, *(part for each in inner for part in parts_of(each))]


def spelled(term: Term, gap: str = " ") -> str:
    match term:
        case int() | Pool():
            return str(term)
        case Operation(left, sign, right):
            return gap.join([spelled(left, gap), sign, spelled(right, gap)])
        case Negated(inner):
            return f"-{spelled(inner, gap)}"
        case Bracketed(inner):
            return f"({spelled(inner, gap)})"
        case Tagged(inner, tag):
            return f"{spelled(inner, gap)}{gap}[{tag}]"
        case Group(members, selection):
            return "{" + f",{gap}".join(spelled(member, gap) for member in members) + f"}}{selection}"
        case RolledCount(count):
            return spelled(count, gap) + term.kind


def explained(term: Term) -> str:
    match term:
        case int():
            return str(term)
        case Pool():
            return term.in_words
        case Operation(left, sign, right):
            # Words are read from left to right, so a product that comes first needs brackets.
            operand = Bracketed(right) if isinstance(right, Operation) else right
            return f"{explained(left)}, {_OPERATIONS_IN_WORDS[sign].format(explained(operand))}"
        case Negated(inner):
            return f"negative {explained(inner)}"
        case Bracketed(inner):
            return f"({explained(inner)})"
        case Tagged(inner, tag):
            return f"{explained(inner)} ({tag})"
        case Group(members, selection):
            return f"({'; '.join(map(explained, members))}; {selection.in_words})"
        case RolledCount(count):
            return explained(count) + term.pool_of(2).in_words.removeprefix("2")


def bounds(term: Term) -> tuple[int, int]:
    """No total of `term` falls outside these."""
    match term:
        case int():
            ends = [term]
        case Pool():
            return term.bounds
        case Operation(left, sign, right):
            lefts, rights = bounds(left), bounds(right)
            ends = [OPERATIONS[sign](one, other) for one in lefts for other in rights]
        case Negated(inner):
            ends = [-end for end in bounds(inner)]
        case Group(members, selection):
            ends = [kept_total(totals, selection) for totals in zip(*map(bounds, members), strict=True)]
        case RolledCount():
            return term.largest_pool.bounds
        case _:
            return bounds(term.inner)
    return min(ends), max(ends)


def kept_total(totals: tuple[int, ...], selection: Selection) -> int:
    return sum(totals) - sum(totals[place] for place in selection.dropped(dict(enumerate(totals))))
