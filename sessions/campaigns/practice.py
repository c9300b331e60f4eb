"""A private table in mid-play, made by sending real commands."""

from uuid import uuid4

from django.db import transaction

from characters.models import Person
from characters.sheets.rows import enrol, server_dice
from rules.contract import AnyGame, AnySituation
from rules.refusals import read
from sessions.campaigns import membership
from sessions.commands.submit import submit
from sessions.commands.table import Table
from sessions.journal import feed
from sessions.models import Campaign


@transaction.atomic
def open_practice_table(person: Person, game: AnyGame) -> Campaign:
    gm = membership.start_campaign(person, game.practice.title, game, practice=True)
    campaign = gm.campaign
    seats = {}
    for name, fields in game.practice.cast.items():
        stand_in = Person.objects.create_guest(name)
        character = enrol(stand_in, game, game.create(read(game.character_fields, fields), server_dice(), {}))
        seats[character.id] = membership.join(campaign, stand_in, character=character.id)

    def look() -> AnySituation:
        campaign.refresh_from_db()
        return Table(campaign).situation(game)

    for_players = {action.action for action in game.actions if not action.gm_only}
    for fields in game.practice.script(look):
        sender = seats.get(fields.get("character", ""), gm) if fields["action"] in for_players else gm
        submit(campaign.id, sender.id, {"id": uuid4(), **fields})
    campaign.seats.update(read_position=feed.end_of_log(campaign.id))
    return campaign
