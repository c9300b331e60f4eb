"""Getters that check who is asking. To an outsider, nothing exists."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest

from characters.accounts.signing_in import visitor
from characters.models import Character, Person
from sessions.models import Campaign, Seat, Share


class NoSuchTable(Http404):
    """Whether it was deleted, never was, or is someone else's. `404.html` knows this by its name."""


def seat_or_404(person: Person | None, campaign_id: str, view_as: str | None = None) -> Seat:
    """At a practice table, its GM may take any seat's view."""
    seats = Seat.objects.select_related("campaign", "origin")
    mine = seats.filter(campaign_id=campaign_id, person=person, removed_at=None) if person else []
    seat = next(iter(mine), None) if campaign_id.isalnum() else None
    if seat and view_as and view_as != seat.id:
        may_pretend = seat.is_gm and seat.campaign.practice and view_as.isalnum()
        seat = seat.campaign.seats.taken().filter(id=view_as).first() if may_pretend else None
    if seat is None:
        raise NoSuchTable
    return seat


def viewing_seat_or_404(request: HttpRequest, campaign_id: str) -> Seat:
    """For the live table, whose every request carries the page's `?seat=`."""
    return seat_or_404(visitor(request), campaign_id, request.GET.get("seat"))


def gm_seat_or_404(person: Person | None, campaign_id: str) -> Seat:
    seat = seat_or_404(person, campaign_id)
    if not seat.is_gm:
        raise PermissionDenied("Only the GM can do that.")
    return seat


def _opened_by(invite: str) -> Campaign | None:
    """The standing invite, or the code on a display."""
    if campaign := Campaign.objects.filter(invite=invite).first():
        return campaign
    display = Share.objects.filter(join_code=invite).select_related("campaign").first()
    return display.campaign if display and display.invites_until else None


def invited_to_or_404(person: Person | None, invite: str) -> Campaign:
    """Whoever was removed from a table needs a newer invite than the one that they had."""
    campaign = _opened_by(invite) if invite.isalnum() else None
    if campaign is None or campaign.practice:
        raise Http404
    if (
        person
        and campaign.seats.given_up().filter(person=person, removed_at__gte=campaign.invite_made_at).exists()
    ):
        raise Http404
    return campaign


@dataclass(frozen=True)
class SheetAccess:
    character: Character
    owned: bool
    seat: Seat | None
    """The viewer's, at the table where the character sits."""
    visits: Sequence[Seat] = ()
    """The viewer's, at each table where the character is a companion. These give no say over its sheet."""
    viewer: Person | None = None

    @property
    def private(self) -> bool:
        """Whether notes and the ledger may be read."""
        return self.owned or (self.seat is not None and self.seat.is_gm)


def sheet_or_404(person: Person | None, character_id: str) -> SheetAccess:
    character = Character.objects.filter(id=character_id).first() if character_id.isalnum() else None
    if person is None or character is None:
        raise Http404
    seats = Seat.objects.taken().filter(person=person).select_related("campaign")
    with_a_host = seats.filter(campaign__seats__character__companion=character).order_by("created_at")
    access = SheetAccess(
        character,
        owned=character.owner_id == person.id,
        seat=seats.filter(campaign__seats__character=character).first(),
        visits=[seat for seat in with_a_host if character.game in seat.campaign.guest_games],
        viewer=person,
    )
    if not (access.owned or access.seat or access.visits):
        raise Http404
    return access
