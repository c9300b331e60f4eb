"""Leaving a table, and archiving or deleting a campaign."""

from contextlib import suppress

from characters.models import Person
from characters.plumbing.bulk import BATCH, delete_gradually
from characters.sheets.erasing import erase_people
from rules import Refusal
from sessions.actions.leaving import Archive, Disband, Leave
from sessions.commands.seat_lock import holding_seat
from sessions.commands.submit import locked, submit_for
from sessions.commands.table import NotSeated
from sessions.library import saving
from sessions.models import Campaign, Role, Seat, Share, Webhook
from sessions.models.campaigns import SeatQuerySet


def company(seat: Seat) -> SeatQuerySet:
    """The other seats that have a real person in them."""
    others = Seat.objects.taken().filter(campaign=seat.campaign_id, claim_key=None, campaign__practice=False)
    return others.exclude(pk=seat.pk)


def is_the_only_gm(seat: Seat) -> bool:
    return seat.is_gm and not company(seat).filter(role=Role.GM).exists()


def leave(seat: Seat) -> None:
    with holding_seat(seat) as seat:
        if is_the_only_gm(seat):
            raise Refusal(
                "A table needs a GM. Make someone else one first, or archive or delete the campaign."
            )
        if company(seat).exists():
            submit_for(seat, Leave())
            return
        close(seat)  # Its GM's account is gone, and this was its last reader.
    erase(seat.campaign)


def set_archived(gm: Seat, archived: bool) -> None:
    with holding_seat(gm, gm=True) as gm:
        if gm.campaign.archived != archived:
            submit_for(gm, Archive(archived=archived))


def abandon(gm: Seat) -> None:
    """Its last GM is going, so nobody could revoke its links or read the GM's side again."""
    with locked(gm.campaign_id) as campaign:
        set_archived(gm, True)
        _stop_sharing(campaign.id)
        if campaign.seats.taken().filter(role=Role.GM).exclude(pk=gm.pk).exists():
            return  # An imported co-GM may yet claim their seat.
        saving.forget_secrets(campaign)


def delete(gm: Seat) -> None:
    """Players keep their characters, ledgers and all."""
    with holding_seat(gm, gm=True) as gm:
        close(gm)
    erase(gm.campaign)


def close(seat: Seat) -> None:
    """From here on nobody can reach it. If the server dies next, housekeeping clears it as a practice table."""
    submit_for(seat, Disband())
    _stop_sharing(seat.campaign_id)
    Campaign.objects.filter(pk=seat.campaign_id).update(practice=True)


def _stand_ins(campaign: Campaign) -> list[str]:
    """The people who exist only to hold one of its seats."""
    practising = Person.objects.filter(username=None, last_login=None, tokens=None)
    people = practising if campaign.practice else Person.objects.placeholders()
    return list(people.filter(seats__campaign=campaign).values_list("pk", flat=True))


def _stop_sharing(campaign_id: str) -> None:
    Share.objects.filter(campaign=campaign_id).delete()
    Webhook.objects.filter(campaign=campaign_id).delete()


def erase(campaign: Campaign) -> None:
    """One that is closed, or that never opened."""
    delete_gradually(campaign.entries.all(), BATCH)
    delete_gradually(campaign.commands.all(), BATCH)
    delete_gradually(campaign.links.all(), BATCH)
    delete_gradually(campaign.props.only("id"), 50)
    delete_gradually(campaign.images.all(), 1)
    stand_ins = _stand_ins(campaign)
    with suppress(NotSeated), locked(campaign.id):  # Housekeeping may have got there first.
        Campaign.objects.filter(pk=campaign.pk).delete()
    erase_people(stand_ins)
