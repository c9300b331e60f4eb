"""Two windows may edit one character. Changes to different answers both stay; a clash on one is shown."""

import json
from typing import Any

from rules import Character, Refusal


class Edit:
    def __init__(self, character: Character[Any], saved: dict[str, Any]) -> None:
        self.character = character
        self.saved = saved
        self._clashes: dict[str, Any] = {}
        """What each clashing answer was when the page was drawn."""

    @property
    def began_with(self) -> str:
        """For the page to send back, so that `merge` can tell who changed what."""
        return json.dumps(self.saved | self._clashes)

    def merge(self, answers: dict[str, Any], began_with: str) -> None:
        """Bring into `answers` whatever was saved from elsewhere since their page was drawn."""
        try:
            before = self.saved | json.loads(began_with)
        except (ValueError, TypeError, RecursionError):
            return
        for name, saved in self.saved.items():
            if before[name] == saved:
                continue
            if answers.get(name) == before[name]:
                answers[name] = saved
            elif answers.get(name) != saved:
                self._clashes[name] = before[name]

    def changed_in(self, answers: dict[str, Any], began_with: str) -> list[str]:
        """The names of the answers that saving these would change."""
        merged = dict(answers)
        Edit(self.character, self.saved).merge(merged, began_with)
        return [name for name, saved in self.saved.items() if merged.get(name, saved) != saved]

    def report_clashes(self) -> list[Refusal]:
        """Once a clash has been shown, saving again overrules the other window."""
        clashes, self._clashes = self._clashes, {}
        return [self._clash_over(name) for name in clashes]

    def _clash_over(self, name: str) -> Refusal:
        theirs = f"changed to “{self.saved[name]}”" if self.saved[name] else "cleared"
        return Refusal(
            f"Meanwhile, this was {theirs} in another window. Save again to keep yours.", field=name
        )
