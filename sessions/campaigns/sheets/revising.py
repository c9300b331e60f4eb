"""Editing a character. At a table that is a command, and so is logged."""

from typing import Any

from characters.games import game_named
from characters.models import Character
from characters.sheets.rows import as_rules_know, server_dice
from rules import Play, Situation
from rules.refusals import read
from sessions.actions.revising import Revise
from sessions.campaigns.access import SheetAccess
from sessions.campaigns.holding import holding_sheet
from sessions.commands import changes
from sessions.commands.submit import submit_for
from sessions.models import Seat


def revise(access: SheetAccess, fields: dict[str, Any]) -> None:
    with holding_sheet(access) as held:
        if seat := held.seat or Seat.objects.filter(character=held.character).first():
            submit_for(seat, Revise(fields=fields), held.character.id)
        else:
            _revise_between_tables(held.character, fields)


def _revise_between_tables(row: Character, fields: dict[str, Any]) -> None:
    game = game_named(row.game)
    characters = as_rules_know([row])
    alone = Situation(game.scene_between_tables(characters[row.id].sheet), characters, game.house_rules())
    play = Play(alone, server_dice(), actor=row.id, by_gm=False)
    game.revise(play, read(game.character_fields, fields))
    row.name, row.sheet = play.actor.name, play.actor.sheet.model_dump(mode="json")
    row.save(update_fields=["name", "sheet"])
    changes.announce_to_tables_of([row.id])
