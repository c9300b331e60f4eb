"""An imported seat belongs to a placeholder, until its player opens its link."""

from django.http import Http404

from characters.models import Person
from characters.sheets.rows import check_room_for_a_character
from rules import Audience, Refusal
from sessions.campaigns.membership import check_room_for_a_campaign
from sessions.commands.context import CommandContext, TableAction
from sessions.commands.submit import locked, submit_for
from sessions.models import Campaign, Seat
from sessions.models.campaigns import SeatQuerySet


class Claimed(TableAction):
    """Sent by the server, when someone takes over an imported seat."""

    action = "seat.claim"

    def apply(self, context: CommandContext) -> None:
        context.tell(Audience.TABLE, self.action, "Claimed their seat.")


def unclaimed(campaign: Campaign) -> SeatQuerySet:
    return campaign.seats.taken().exclude(claim_key=None).order_by("created_at", "id")


def claimable_or_404(key: str) -> Seat:
    seats = Seat.objects.taken().select_related("campaign", "character")
    seat = seats.filter(claim_key=key).first() if key.isascii() and key.isprintable() else None
    if seat is None:
        raise Http404
    return seat


def claimed_by(person: Person | None, key: str) -> Seat | None:
    return person.seats.taken().filter(used_claim_key=key).first() if person else None


def check_room_for(person: Person, seat: Seat) -> None:
    if seat.is_gm:
        check_room_for_a_campaign(person)
    if seat.character_id:
        check_room_for_a_character(person)


def claim(key: str, person: Person) -> Seat:
    with person.held(), locked(claimable_or_404(key).campaign_id) as campaign:
        seat = claimable_or_404(key)  # Someone else may have got the lock first.
        if own := campaign.seats.taken().filter(person=person).first():
            raise Refusal(
                f"You already sit at this table, as {own.name}. Leave that seat first, "
                "or ask the GM to hand you the character."
            )
        check_room_for(person, seat)
        # Or having left would keep them from the invite, and joining again might revive the wrong seat.
        for former in campaign.seats.given_up().filter(person=person):
            former.person = Person.objects.placeholder()
            former.person.save(force_insert=True)
            former.save(update_fields=["person"])
        give(seat, person)
        submit_for(seat, Claimed())
    return seat


def give(seat: Seat, person: Person) -> None:
    placeholder = seat.person
    placeholder.characters.update(owner=person)
    seat.person, seat.claim_key, seat.used_claim_key = person, None, seat.claim_key or ""
    seat.save(update_fields=["person", "claim_key", "used_claim_key"])
    placeholder.delete()
    if not person.name:
        person.name = seat.name
        person.save(update_fields=["name"])
