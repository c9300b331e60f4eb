from typing import Any

from characters.games import game_named
from rules import Refusal
from rules.refusals import read
from sessions.commands.context import CommandContext, TableAction


class Revise(TableAction):
    """Edit a seated character, with the `fields` that would create it. Its figures are worked out again."""

    action = "character.revise"

    fields: dict[str, Any]

    def apply(self, context: CommandContext) -> None:
        character = context.character_named() or context.acting_seat().character
        if character is None:
            raise Refusal("Say which character to edit.", field="character")
        game = game_named(character.game)
        context.play(game, lambda play: game.revise(play, read(game.character_fields, self.fields)))
