"""For a game whose rules its GM writes. Each campaign holds its own, in its scene."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from rules.play import Situation


class Rulebook(ABC):
    action: str
    """The GM's action that changes the rules. It takes a file's `text`, or a `preset`."""
    presets: Mapping[str, tuple[str, str]]
    """Each one's title, and a line about it."""
    suffix: str
    most_characters: int

    @abstractmethod
    def title(self, situation: Situation[Any, Any, Any]) -> str:
        """What this table calls its game."""

    @abstractmethod
    def pitch(self, situation: Situation[Any, Any, Any]) -> str:
        """For the invite."""

    @abstractmethod
    def view(self, situation: Situation[Any, Any, Any], *, gm: bool) -> object:
        """For `rules.html`, as `rulebook`. Only the GM's may hold a secret."""

    @abstractmethod
    def text(self, situation: Situation[Any, Any, Any], *, gm: bool) -> str:
        """Its file. Only the GM's may hold a secret."""
