"""The DC, and what each face of the d20 means against it."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from rules.fields import Word

SIDES = 20
EVEN_DC = 12
DC_STEP = 3
LESSER_WITHIN = 3
BACKLASH_SHORT_BY = 10


class Effect(Word):
    FULL = "full"
    LESSER = "lesser"
    NONE = "none"

    @property
    def label(self) -> str:
        return "No effect" if self is Effect.NONE else f"{super().label} effect"


def dc_for(net_boons: int) -> int:
    return max(0, EVEN_DC - DC_STEP * net_boons)


@dataclass(frozen=True, slots=True)
class Outcome:
    face: int
    psyche: int
    dc: int

    @property
    def total(self) -> int:
        return self.face + self.psyche

    @property
    def effect(self) -> Effect:
        if self.face == SIDES or self.total >= self.dc:
            return Effect.FULL
        return Effect.LESSER if self.total > self.dc - LESSER_WITHIN else Effect.NONE

    @property
    def backlash(self) -> bool:
        return self.face == 1 or self.total <= self.dc - BACKLASH_SHORT_BY


@dataclass(frozen=True, slots=True)
class Odds:
    dc: int
    psyche: int

    @property
    def outcomes(self) -> list[Outcome]:
        return [Outcome(face, self.psyche, self.dc) for face in range(1, SIDES + 1)]

    @property
    def full(self) -> Fraction:
        return self._chance(lambda outcome: outcome.effect is Effect.FULL)

    @property
    def lesser(self) -> Fraction:
        return self._chance(lambda outcome: outcome.effect is Effect.LESSER)

    @property
    def none(self) -> Fraction:
        return self._chance(lambda outcome: outcome.effect is Effect.NONE)

    @property
    def backlash(self) -> Fraction:
        return self._chance(lambda outcome: outcome.backlash)

    def _chance(self, that: Callable[[Outcome], bool]) -> Fraction:
        return Fraction(sum(map(that, self.outcomes)), SIDES)
