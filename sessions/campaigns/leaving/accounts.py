"""Deleting a person. Other people's logs stay readable, without their name or words."""

from contextlib import suppress
from dataclasses import dataclass

from characters.models import Person
from characters.sheets.erasing import discard, erase_people
from rules.fields import Word
from sessions.actions.leaving import Leave
from sessions.campaigns.leaving import campaigns, words
from sessions.commands.seat_lock import holding_seat
from sessions.commands.submit import locked, submit_for
from sessions.commands.table import NotSeated
from sessions.models import Seat

FORMER = "Former player"


class Fate(Word):
    """Of a campaign. No player is made its GM, because that would show them what others told the GM alone."""

    GOES_ON = "goes_on"
    ARCHIVED = "archived"
    DELETED = "deleted"


@dataclass(frozen=True)
class Parting:
    id: str
    title: str
    role: str
    fate: Fate


def _fate(seat: Seat) -> Fate:
    if not campaigns.company(seat).exists():
        return Fate.DELETED
    return Fate.ARCHIVED if campaigns.is_the_only_gm(seat) else Fate.GOES_ON


def partings(person: Person) -> list[Parting]:
    """What deleting the account would do to each of the person's campaigns."""
    seats = person.seats.taken().select_related("campaign").order_by("created_at")
    return [Parting(seat.campaign_id, seat.campaign.title, seat.role, _fate(seat)) for seat in seats]


def delete(person: Person) -> None:
    """The person goes last, so that if this is cut short they can ask again."""
    while True:
        with person.held():
            if not (seats := list(person.seats.all())):
                placeholder = discard(person.characters.all())
                person.delete()
                break
        for seat in seats:
            with suppress(NotSeated):  # They have left already.
                _part_from(seat)
            words.scrub(seat)
            with suppress(NotSeated):  # The campaign is gone.
                _make_nameless(seat)
    erase_people([placeholder])


def _part_from(seat: Seat) -> None:
    with holding_seat(seat) as seat:
        fate = _fate(seat)
        if fate is Fate.ARCHIVED:
            campaigns.abandon(seat)
        if fate is not Fate.DELETED:
            submit_for(seat, Leave())
            return
        campaigns.close(seat)
    campaigns.erase(seat.campaign)


def _make_nameless(seat: Seat) -> None:
    with locked(seat.campaign_id) as campaign:
        # Unless they have come back meanwhile, and so have to leave again.
        if left := campaign.seats.exclude(removed_at=None).filter(pk=seat.pk, person=seat.person_id).first():
            left.person = Person.objects.placeholder()
            left.person.save(force_insert=True)
            left.name, left.saved_rolls = FORMER, []
            left.save(update_fields=["person", "name", "saved_rolls"])
