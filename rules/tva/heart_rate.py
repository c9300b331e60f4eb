"""The Karvonen zones."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from rules.fields import Word
from rules.tva.rounding import divided


class Zone(Word):
    BELOW = "below"
    TARGET = "target"
    ABOVE = "above"
    OVER_MAXIMUM = "over_maximum"

    @property
    def label(self) -> str:
        return {
            Zone.BELOW: "Below target",
            Zone.TARGET: "In the zone",
            Zone.ABOVE: "Above target",
            Zone.OVER_MAXIMUM: "Over maximum",
        }[self]


@dataclass(frozen=True, slots=True)
class Zones:
    rest: int
    target_low: int
    target_high: int
    maximum: int

    @classmethod
    @lru_cache(4096)
    def karvonen(cls, age: int, rest: int, shift: int = 0) -> Self:
        maximum = 220 - age
        reserve = maximum - rest
        return cls(
            rest=rest,
            target_low=rest + divided(65 * reserve, 100) + shift,
            target_high=rest + divided(85 * reserve, 100) + shift,
            maximum=maximum,
        )

    def zone(self, bpm: int) -> Zone:
        if bpm > self.maximum:
            return Zone.OVER_MAXIMUM
        if bpm > self.target_high:
            return Zone.ABOVE
        return Zone.TARGET if bpm >= self.target_low else Zone.BELOW
