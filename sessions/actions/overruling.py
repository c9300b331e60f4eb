from pydantic import Field

from characters.games import game_named
from rules.contract import AnyGame, AnyPlay
from rules.fields import Line, Whole
from sessions.turn import TableAction, Turn


class Adjust(TableAction):
    """Overrule a figure on a `character`'s sheet or, with none named, in the scene."""

    action = "adjust"
    gm_only = True

    field: str = Field(max_length=40, pattern=r"^\w+$")
    value: Whole
    reason: Line

    def apply(self, turn: Turn) -> None:
        game, figure = self._game(turn), self.field.lower()

        def overrule(play: AnyPlay) -> None:
            if turn.named_character is None:
                play.actor_id = None  # The scene is meant, even if the GM plays a character too.
            game.adjust(play, figure, self.value, self.reason)

        turn.play(game, overrule)

    def _game(self, turn: Turn) -> AnyGame:
        """A seat's character and its guest each answer for the figures that only the other has."""
        named = turn.character_named()
        if named is None:
            return turn.table.game
        games = [game_named(each.game) for each in (named, *turn.table.played_at(turn.acting_seat()))]
        return next((game for game in games if self.field.lower() in game.adjustable), games[0])
