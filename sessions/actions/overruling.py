from pydantic import Field

from characters.games import game_named
from rules.contract import AnyGame, AnyPlay
from rules.fields import Line, Whole
from sessions.commands.context import CommandContext, TableAction


class Adjust(TableAction):
    """Overrule a figure on a `character`'s sheet or, with none named, in the scene."""

    action = "adjust"
    gm_only = True

    field: str = Field(max_length=40, pattern=r"^\w+$")
    value: Whole
    reason: Line

    def apply(self, context: CommandContext) -> None:
        game, figure = self._game(context), self.field.lower()

        def overrule(play: AnyPlay) -> None:
            if context.named_character is None:
                play.actor_id = None  # The scene is meant, even if the GM plays a character too.
            game.adjust(play, figure, self.value, self.reason)

        context.play(game, overrule)

    def _game(self, context: CommandContext) -> AnyGame:
        """A seat's character and its companion each answer for the figures that only the other has."""
        named = context.character_named()
        if named is None:
            return context.table.game
        games = [game_named(each.game) for each in (named, *context.table.played_at(context.acting_seat()))]
        return next((game for game in games if self.field.lower() in game.adjustable), games[0])
