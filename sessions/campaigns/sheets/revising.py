"""Editing a character. At a table that is a command, and so is logged."""

from typing import Any

from django.db import transaction

from characters.games import game_named
from characters.models import Character
from characters.sheets.rows import as_rules_know, server_dice
from rules import Play, Situation
from rules.refusals import read
from sessions.actions.revising import Revise
from sessions.campaigns.access import SheetAccess
from sessions.commands import changes
from sessions.commands.submit import submit_for
from sessions.models import Seat


def revise(access: SheetAccess, fields: dict[str, Any]) -> None:
    if seat := access.seat or _revise_unless_seated(access.character.id, fields):
        submit_for(seat, Revise(fields=fields), access.character.id)


@transaction.atomic
def _revise_unless_seated(character_id: str, fields: dict[str, Any]) -> Seat | None:
    """Taking a seat locks the same row, so a sheet never changes behind a table's back."""
    row = Character.objects.select_for_update().get(pk=character_id)
    if seat := Seat.objects.filter(character=row).first():
        return seat
    game = game_named(row.game)
    alone = Situation(game.scene(), as_rules_know([row]), game.house_rules())
    play = Play(alone, server_dice(), actor=row.id, by_gm=False)
    game.revise(play, read(game.character_fields, fields))
    row.name, row.sheet = play.actor.name, play.actor.sheet.model_dump(mode="json")
    row.save(update_fields=["name", "sheet"])
    changes.announce_to_tables_of([row.id])
    return None
