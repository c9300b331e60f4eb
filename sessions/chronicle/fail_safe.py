"""A game's chronicler, for entries that it may not understand."""

import logging
from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.chronicle import Chronicler, Gain, Highlight, RollLine, Told

logger = logging.getLogger(__name__)

T = TypeVar("T")


class FailSafeChronicler(Chronicler):
    """Imported facts, or an older version's, cost the part of a recap that needed them, and never the log."""

    def __init__(self, own: Chronicler) -> None:
        self._own = own

    def highlights(self, entries: Sequence[Told]) -> list[Highlight]:
        return self._unless_unreadable([], lambda: list(self._own.highlights(entries)))

    def gains(self, entries: Sequence[Told]) -> list[Gain]:
        return self._unless_unreadable([], lambda: list(self._own.gains(entries)))

    def chart(self, entries: Sequence[Told]) -> object | None:
        return self._unless_unreadable(None, lambda: self._own.chart(entries))

    def moment(self, entries: Sequence[Told]) -> object | None:
        return self._unless_unreadable(None, lambda: self._own.moment(entries))

    def traces(self, entries: Sequence[Told]) -> list[list[int]]:
        return self._unless_unreadable(
            [], lambda: [list(map(int, trace)) for trace in self._own.traces(entries)]
        )

    def roll(self, entry: Told) -> RollLine | None:
        return self._unless_unreadable(super().roll(entry), lambda: self._own.roll(entry))

    def _unless_unreadable(self, otherwise: T, ask: Callable[[], T]) -> T:
        try:
            return ask()
        except (LookupError, TypeError, ValueError, AttributeError):
            logger.warning("%s could not read some entries' facts", type(self._own).__name__, exc_info=True)
            return otherwise
