"""Founding a campaign, and getting into one."""

from django.utils import timezone

from characters.ids import new_id
from characters.models import Person
from rules import NotYourRole, Refusal
from rules.contract import AnyGame
from sessions.actions.naming import unlike
from sessions.actions.roles import check_room
from sessions.actions.seating import Arrive, RemoveSeat, SeatCharacter
from sessions.campaigns.access import invited_to_or_404
from sessions.commands.seat_lock import holding_seat
from sessions.commands.submit import locked, submit_for
from sessions.journal import feed
from sessions.models import Campaign, Knock, Role, Seat

MOST_CAMPAIGNS = 500


def check_room_for_a_campaign(person: Person) -> None:
    if person.seats.taken().filter(role=Role.GM).count() >= MOST_CAMPAIGNS:
        raise Refusal(f"One person can run {MOST_CAMPAIGNS} campaigns at most.")


def start_campaign(
    person: Person, title: str, game: AnyGame, *, name: str = "", practice: bool = False
) -> Seat:
    """Returns the GM's seat."""
    with person.held():
        check_room_for_a_campaign(person)
        campaign = Campaign.objects.create(title=title, game=game.slug, practice=practice)
        return campaign.seats.create(person=person, name=name or person.name or "GM", role=Role.GM)


def join(
    invited_to: Campaign,
    person: Person,
    *,
    name: str = "",
    character: str | None = None,
    watching: bool = False,
) -> Seat:
    """Joining again is harmless, and may bring a character."""
    with person.held(), locked(invited_to.id) as campaign:
        if not invited_to.practice:
            invited_to_or_404(person, invited_to.invite)
        theirs = campaign.seats.filter(person=person)
        seat = theirs.taken().first() or theirs.given_up().first() or Seat(campaign=campaign, person=person)
        if seat.removed_at or not seat.role:
            if campaign.locked or campaign.archived:
                raise Refusal("The GM has locked this table against newcomers. Ask them to open it.")
            seat.role, seat.removed_at = Role.SPECTATOR if watching else Role.PLAYER, None
            check_room(campaign, seat.role)
            taken = campaign.seats.taken().values_list("name", flat=True)
            seat.name = unlike(taken, name or person.name or "Player")
            seat.read_position = feed.end_of_log(campaign.id)
            seat.save()
            if not watching:
                submit_for(seat, Arrive())
        if character and character != seat.character_id:
            if seat.role == Role.SPECTATOR:
                raise NotYourRole("A spectator can't bring a character.")
            submit_for(seat, SeatCharacter(), character)
    return seat


def replace_invite(gm: Seat) -> Campaign:
    with holding_seat(gm, gm=True) as held:
        held.campaign.invite, held.campaign.invite_made_at = new_id(), timezone.now()
        held.campaign.save(update_fields=["invite", "invite_made_at"])
        Knock.objects.filter(seat__campaign=held.campaign).delete()  # They came by the old one.
    return held.campaign


def invite_outlived_a_removal(campaign: Campaign) -> bool:
    """If so, whoever was removed can still come back by it, under a new name."""
    removals = campaign.entries.filter(kind=RemoveSeat.action, at__gte=campaign.invite_made_at)
    return not (campaign.locked or campaign.practice) and removals.exists()
