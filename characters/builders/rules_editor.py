"""What a game with a `Rulebook` provides, if its GM can change the rules in forms."""

from abc import ABC, abstractmethod
from typing import Any

from django.http import QueryDict

from rules import Dice
from rules.contract import AnySituation


class RulesEditor(ABC):
    """Drawn by the game's `editor.html` and `review.html`, as `editor`. It writes nothing."""

    @abstractmethod
    def __init__(self, situation: AnySituation, draft: dict[str, Any], dice: Dice) -> None:
        """An empty `draft` starts from the table's rules."""

    @property
    @abstractmethod
    def draft(self) -> dict[str, Any]:
        """Plain JSON: all that was typed, right or wrong."""

    @abstractmethod
    def take(self, posted: QueryDict) -> None:
        """Go on from the page that was sent. May refuse."""

    @property
    @abstractmethod
    def changed(self) -> list[str]:
        """The names of the parts that the GM has changed."""

    @abstractmethod
    def catch_up(self) -> bool:
        """Bring in what was saved from elsewhere since the draft began, and say whether anything was."""

    @abstractmethod
    def finish(self) -> str | None:
        """The text for the rulebook's action. With none, the page turns to the first mistake."""

    @abstractmethod
    def start_from(self, other: AnySituation) -> None:
        """Take other rules as the draft."""
