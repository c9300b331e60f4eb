"""Making one person again of the two that a knock left, once one browser has shown the keys of both.

Either key alone is not enough: the old one may be on a stolen phone, and the new one may be the GM's own. The person
who sat there first is the one who stays, so nothing of theirs comes within reach of the key that the knock made.
"""

from contextlib import ExitStack, suppress
from typing import Any

from django.db.models import Q, QuerySet
from django.dispatch import receiver

from characters.accounts import devices
from characters.accounts.signing_in import both_proven
from characters.models import Character, Host, Person
from rules import Refusal
from sessions.actions.successions import line_of, restore
from sessions.campaigns.access import sheet_or_404
from sessions.campaigns.sheets import companions
from sessions.commands.submit import locked
from sessions.models import Seat, Succession


@receiver(both_proven)
def reunite(before: Person, after: Person, **signal: Any) -> Person | None:
    """The person who stays, if a knock had parted these two."""
    with ExitStack() as locks:
        people = [locks.enter_context(each.held()) for each in sorted((before, after), key=lambda p: p.pk)]
        if not _in_shared_lines(people):
            return None
        tables = Seat.objects.filter(person__in=people).values_list("campaign", flat=True)
        for campaign_id in sorted(set(tables)):
            locks.enter_context(locked(campaign_id))
        if not (parted := _in_shared_lines(people)):
            return None
        elder, younger = sorted(people, key=lambda person: person.pk != parted[0].person_id)
        if elder == before and elder.is_guest and not younger.is_guest:
            return None  # Someone else may have chosen that password. It gains nothing unless it is shown the link.
        # What is open on a seat that moves would stay open.
        devices.sign_out(younger.devices.all())
        younger.tokens.all().delete()
        # Two accounts stay two, and only the seats that a knock passed between them move.
        wholly = elder.is_guest or younger.is_guest
        _move_seats(younger, elder, only=None if wholly else {seat.campaign_id for seat in parted})
        if wholly and not younger.seats.exists():
            _absorb(younger, elder)
    _link_again(elder, parted)
    return elder


def _in_shared_lines(people: list[Person]) -> list[Seat]:
    """Their seats in each line where both have sat, oldest first."""
    ids = {person.pk for person in people}
    lines = map(line_of, Seat.objects.filter(person__in=ids, succession__isnull=False))
    shared = (line for line in lines if ids <= {seat.person_id for seat in line})
    theirs = {seat for line in shared for seat in line if seat.person_id in ids}
    return sorted(theirs, key=lambda seat: seat.created_at)


def _move_seats(giver: Person, taker: Person, only: set[str] | None) -> None:
    """With their characters. Where both sit, each keeps their own."""
    both_sit = giver.seats.taken().filter(campaign__in=taker.seats.taken().values("campaign"))
    moving = giver.seats.exclude(campaign__in=list(both_sit.values_list("campaign", flat=True)))
    seats = list(moving if only is None else moving.filter(campaign__in=only))
    characters = Character.objects.filter(seat__in=seats)
    if only is None and not both_sit.exists():
        characters = giver.characters.all()
    else:  # A link never joins the characters of two owners.
        _cut_links_of(characters)
    characters.update(owner=taker)
    Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(person=taker)
    for seat in taker.seats.filter(origin__isnull=False, campaign__in={seat.campaign_id for seat in seats}):
        restore(seat)


def _cut_links_of(characters: QuerySet[Character]) -> None:
    linked = Character.objects.filter(
        Q(pk__in=characters, companion__isnull=False) | Q(companion__in=characters)
    )
    for host in linked:
        companions.link(sheet_or_404(host.owner, host.id), None)


def _absorb(younger: Person, elder: Person) -> None:
    """The younger's private link ends with them, but a password that they had added is kept."""
    Host.objects.filter(person=younger).update(person=elder)
    younger.delete()
    if not younger.is_guest:
        elder.username, elder.password, elder.device_key = younger.username, younger.password, None
        elder.save(update_fields=["username", "password", "device_key"])


def _link_again(person: Person, parted: list[Seat]) -> None:
    """A link that was made since is left alone."""
    for succession in Succession.objects.filter(old__in=parted, old__person=person):
        for host_id, companion_id in succession.cut_links:
            if person.characters.filter(id=host_id, companion=None).exists():
                with suppress(Refusal):  # The companion has been deleted or handed over.
                    companions.link(sheet_or_404(person, host_id), companion_id)
        Succession.objects.filter(pk=succession.pk).update(cut_links=[])
