"""A private table, played by sending real commands: to the middle of its case, or a step at a time with its visitor."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from uuid import uuid4

from django.db import transaction

from characters.games import game_named
from characters.models import Person
from characters.sheets.rows import enrol, server_dice
from rules import Refusal
from rules.contract import AnyGame, AnySituation, Titled
from rules.refusals import read
from rules.welcome import Script
from sessions.campaigns import membership
from sessions.commands.submit import locked, submit
from sessions.commands.table import Table
from sessions.journal import feed
from sessions.models import Campaign, Seat


@transaction.atomic
def open_practice_table(
    person: Person, game: AnyGame, add_shipped_case: Callable[[Seat], object], *, guided: bool = False
) -> Campaign:
    gm = membership.start_campaign(person, game.practice.title, game, practice=True)
    campaign = gm.campaign
    if game.shipped_case:
        add_shipped_case(gm)
    for name, fields in game.practice.cast.items():
        stand_in = Person.objects.create_guest(name)
        character = enrol(stand_in, game, game.create(read(game.character_fields, fields), server_dice(), {}))
        membership.join(campaign, stand_in, character=character.id)
    if guided and game.practice.tour:
        Campaign.objects.filter(id=campaign.id).update(tour_step=0)
    else:
        for seat_id, command in _commands(gm, game.practice.script):
            submit(campaign.id, seat_id, command)
    campaign.seats.update(read_position=feed.end_of_log(campaign.id))
    return campaign


def finish_step(gm: Seat, number: int, *, for_them: bool) -> None:
    """Once, however often it is asked. The visitor may have wandered, so whatever no longer fits is passed over."""
    with locked(gm.campaign_id) as campaign:
        practice = game_named(campaign.game).practice
        if campaign.tour_step != number or number >= len(practice.tour):
            return
        if campaign.paused:
            raise Refusal("The X-card has paused the table. Resume play, and then go on.")
        if campaign.seats.taken().exclude(character=None).count() != len(practice.cast):
            raise Refusal(
                "This tour needs the players that it began with. Start another from the front page."
            )
        Campaign.objects.filter(id=campaign.id).update(tour_step=number + 1)
        step = practice.tour[number]
        for script in [step.done_for_them, step.then] if for_them else [step.then]:
            for seat_id, command in _commands(gm, script):
                with suppress(Refusal):
                    submit(campaign.id, seat_id, command)


def leave_tour(gm: Seat) -> None:
    with locked(gm.campaign_id):
        Campaign.objects.filter(id=gm.campaign_id).update(tour_step=None)


def _commands(gm: Seat, script: Script) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each with the seat that would send it."""
    campaign, game = gm.campaign, game_named(gm.campaign.game)
    seats = dict(campaign.seats.taken().exclude(character=None).values_list("character", "id"))
    for_players = {action.action for action in game.actions if not action.gm_only}

    def look() -> AnySituation:
        campaign.refresh_from_db()
        return Table(campaign).situation(game)

    def as_sent(field: str, value: object) -> object:
        if not isinstance(value, Titled):
            return value
        among = campaign.cases if field == "case" else campaign.props
        return among.filter(title=value.title).values_list("id", flat=True).first()

    for fields in script(look):
        sender = seats.get(fields.get("character", ""), gm.id) if fields["action"] in for_players else gm.id
        yield sender, {"id": uuid4(), **{field: as_sent(field, value) for field, value in fields.items()}}
