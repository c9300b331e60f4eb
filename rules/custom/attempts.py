"""A move with its questions answered: ready to give its odds, or to be rolled."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

from rules import Dice, Refusal
from rules.custom.definition import TOTAL, Move, Outcome
from rules.custom.formulas import formula
from rules.custom.odds import MOST_STEPS, Question, odds
from rules.custom.rolls import expressions
from rules.custom.standing import within_reason
from rules.dice import Expression, Roll


@dataclass(frozen=True)
class Result:
    rolls: dict[str, Roll]
    outcome: Outcome
    changes: dict[str, int]
    """What to add to each track."""


@dataclass(frozen=True)
class Attempt:
    move: Move
    answers: dict[str, int]
    figures: dict[str, int]
    rolls: dict[str, Expression]

    @classmethod
    def of(cls, move: Move, figures: Mapping[str, int], answers: Mapping[str, int]) -> Self:
        """Every refusal is made here, before any die is drawn."""
        for key in answers.keys() - move.ask.keys():
            raise Refusal(f"{move.label} doesn't ask for {key}.", field="answers")
        given, scope = {key: answers.get(key, ask.usual) for key, ask in move.ask.items()}, dict(figures)
        for key, ask in move.ask.items():
            if (answer := given[key]) not in ask.answers:
                raise Refusal(
                    f"{ask.label} must be from {ask.answers[0]} to {ask.answers[-1]}.", field="answers"
                )
            scope[key] = (
                within_reason(formula(ask.choices[answer].value).of(figures)) if ask.choices else answer
            )
        for key, written in move.let.items():
            scope[key] = within_reason(formula(written).of(scope))
        rolls = next((other.roll for other in move.instead if formula(other.when).of(scope)), move.roll)
        try:
            return cls(move, given, scope, expressions(rolls, scope))
        except Refusal as refusal:
            raise Refusal(f"{move.label} can't be rolled as things stand. {refusal}") from None

    @property
    def notation(self) -> str:
        return "; ".join(each.text for each in self.rolls.values())

    @property
    def question(self) -> Question:
        tests = tuple(outcome.when for outcome in self.move.outcomes if outcome.when is not None)
        read = sorted({key for test in tests for key in formula(test).names} & self.figures.keys())
        return Question(tuple(self.rolls.items()), tests, tuple((key, self.figures[key]) for key in read))

    def chances(self, most_steps: int = MOST_STEPS) -> dict[str, Fraction] | None:
        """By label, which outcomes may share."""
        if (each := odds(self.question, most_steps).chances) is None:
            return None
        chances: dict[str, Fraction] = {}
        for outcome, chance in zip(self.move.outcomes, each, strict=True):
            chances[outcome.label] = chances.get(outcome.label, 0) + chance
        return chances

    def roll(self, dice: Dice) -> Result:
        rolls = {name: each.roll(dice) for name, each in self.rolls.items()}
        totals = {name: roll.total for name, roll in rolls.items()}
        shown = Counter(die.face for roll in rolls.values() for die in roll.dice if not die.rerolled)
        scope: dict[Any, int] = {**self.figures, **totals, TOTAL: next(iter(totals.values()), 0)}
        scope.update(shown)
        outcome = next(
            each for each in self.move.outcomes if each.when is None or formula(each.when).of(scope)
        )
        changes = {key: within_reason(formula(amount).of(scope)) for key, amount in outcome.change.items()}
        return Result(rolls, outcome, changes)
