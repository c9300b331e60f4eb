"""Stretches of a log."""

from dataclasses import dataclass

FOREVER = 2**63 - 1


@dataclass(frozen=True)
class Span:
    """Positions, with both ends included."""

    first: int = 0
    last: int = FOREVER

    def __contains__(self, position: int) -> bool:
        return self.first <= position <= self.last

    def __and__(self, other: "Span") -> "Span":
        return Span(max(self.first, other.first), min(self.last, other.last))

    def __bool__(self) -> bool:
        return self.first <= self.last


WHOLE_LOG = Span()
