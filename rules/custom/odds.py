"""The exact chance of each of a move's outcomes, or none."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from rules.custom.definition import TOTAL
from rules.custom.formulas import formula
from rules.dice import Expression
from rules.dice.distributions import Counting, TooCostly
from rules.dice.pools import Pool
from rules.dice.terms import parts_of

MOST_STEPS = 100_000


@dataclass(frozen=True, slots=True)
class Question:
    """All that the odds depend on and no more, so that one answer serves many rolls, characters and tables."""

    rolls: tuple[tuple[str, Expression], ...]
    tests: tuple[str | int, ...]
    """The `when` of each outcome but the last."""
    figures: tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class Odds:
    chances: tuple[Fraction, ...] | None
    steps: int


@lru_cache(maxsize=8192)
def odds(question: Question, most_steps: int = MOST_STEPS) -> Odds:
    counting = Counting(most_steps)
    try:
        ways = _ways_to_each_outcome(question, counting) if question.tests else [1]
    except TooCostly:
        return Odds(None, most_steps - counting.steps_left)
    return Odds(tuple(Fraction(each, sum(ways)) for each in ways), most_steps - counting.steps_left)


def _ways_to_each_outcome(question: Question, counting: Counting) -> list[int]:
    tests, names = [formula(each) for each in question.tests], [name for name, _ in question.rolls]
    scope: dict[Any, int] = dict(question.figures)
    for face in (face for test in tests for face in test.counts):
        if face.counts or face.names - scope.keys():  # The roll itself says which face, so it may be any.
            parts = (part for _, each in question.rolls for part in parts_of(each.term))
            counting.watch(face for part in parts if isinstance(part, Pool) for face in part.faces)
        else:
            counting.watch([face.of(scope)])
    rolls = [counting.of_a_roll(each.term) for _, each in question.rolls] or [counting.of_a_roll(0)]
    ways = [0] * (len(tests) + 1)
    weight = 6 + len(counting.shown(0)) + sum(test.size for test in tests) // 4
    for totals, tally, count in counting.together(rolls, weight):
        scope.update(zip(names, totals, strict=False))
        scope.update(counting.shown(tally))
        scope[TOTAL] = totals[0]
        ways[next((n for n, test in enumerate(tests) if test.of(scope)), -1)] += count
    return ways
