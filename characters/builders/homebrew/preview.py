"""A character to try the game with: its sheet, its odds, and rolls that are kept nowhere."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules import Dice, Refusal
from rules.custom.attempts import Attempt, Result
from rules.custom.definition import Definition
from rules.custom.standing import Standing, between
from rules.custom.views import Allowance, MoveCard, Option, move_card


@dataclass(frozen=True)
class TestRoll:
    move: str
    option: Option
    """With its odds, even if they cost too much to be worked out for every move."""
    result: Result | None = None
    changes: tuple[tuple[str, int], ...] = ()


class Preview:
    """Like a live panel, it has one small allowance for all its odds. The move being edited has first call on it."""

    def __init__(self, definition: Definition, tried: Mapping[str, int], editing: str | None) -> None:
        """`tried` has the stats that the GM chose, and the answers to the questions of the move being edited."""
        self.definition, self.editing = definition, editing
        self.standing = Standing.of(definition, {key: tried[key] for key in definition.stats if key in tried})
        asks = definition.moves[editing].ask if editing in definition.moves else {}
        self.answers = {
            key: between(ask.answers[0], tried.get(key, ask.usual), ask.answers[-1])
            for key, ask in asks.items()
        }
        self.tried = tried

    @property
    def sheet(self) -> dict[str, object]:
        """For `figures.html`."""
        definition, standing = self.definition, self.standing
        numbers = {**definition.stats, **definition.figures}
        return {
            "numbers": [(part.label, standing.values[key]) for key, part in numbers.items()],
            "gauges": standing.gauges(shared=False),
            "writings": [(field.label, field.suggestions[:1]) for field in definition.fields.values()],
        }

    @property
    def cards(self) -> list[MoveCard]:
        allowance, moves = Allowance(), self.definition.moves
        return [
            move_card(key, moves[key], self.standing.values, self._answers_to(key), allowance)
            for key in sorted(moves, key=lambda key: key != self.editing)
        ]

    def _answers_to(self, key: str) -> dict[str, int]:
        return self.answers if key == self.editing else {}

    def roll(self, key: str, choice: int | None, dice: Dice) -> TestRoll | None:
        """`choice` answers its first question."""
        if (move := self.definition.moves.get(key)) is None:
            return None
        chosen = dict.fromkeys(list(move.ask)[:1], choice) if choice is not None else {}
        try:
            attempt = Attempt.of(move, self.standing.values, self._answers_to(key) | chosen)
        except Refusal as refusal:
            return TestRoll(key, Option(move.label, choice, refusal=str(refusal)))
        chances, result = attempt.chances(), attempt.roll(dice)
        option = Option(move.label, choice, attempt.notation, tuple(chances.values()) if chances else None)
        changes = tuple(
            (self.definition.tracks[track].label, by) for track, by in result.changes.items() if by
        )
        return TestRoll(key, option, result, changes)
