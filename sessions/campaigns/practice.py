"""A private table in mid-play, made by sending real commands."""

from collections.abc import Callable
from uuid import uuid4

from django.db import transaction

from characters.models import Person
from characters.sheets.rows import enrol, server_dice
from rules.contract import AnyGame, AnySituation, Titled
from rules.refusals import read
from sessions.campaigns import membership
from sessions.commands.submit import submit
from sessions.commands.table import Table
from sessions.journal import feed
from sessions.models import Campaign, Seat


@transaction.atomic
def open_practice_table(
    person: Person, game: AnyGame, add_shipped_case: Callable[[Seat], object]
) -> Campaign:
    gm = membership.start_campaign(person, game.practice.title, game, practice=True)
    campaign = gm.campaign
    if game.shipped_case:
        add_shipped_case(gm)
    seats = {}
    for name, fields in game.practice.cast.items():
        stand_in = Person.objects.create_guest(name)
        character = enrol(stand_in, game, game.create(read(game.character_fields, fields), server_dice(), {}))
        seats[character.id] = membership.join(campaign, stand_in, character=character.id)

    def look() -> AnySituation:
        campaign.refresh_from_db()
        return Table(campaign).situation(game)

    def as_sent(field: str, value: object) -> object:
        among = campaign.cases if field == "case" else campaign.props
        return (
            among.values_list("id", flat=True).get(title=value.title) if isinstance(value, Titled) else value
        )

    for_players = {action.action for action in game.actions if not action.gm_only}
    for fields in game.practice.script(look):
        sender = seats.get(fields.get("character", ""), gm) if fields["action"] in for_players else gm
        sent = {field: as_sent(field, value) for field, value in fields.items()}
        submit(campaign.id, sender.id, {"id": uuid4(), **sent})
    campaign.seats.update(read_position=feed.end_of_log(campaign.id))
    return campaign
