"""Retiring or deleting a character. Either way it first leaves every table, as its player could have it do."""

from characters.models import Character
from characters.sheets.erasing import discard, erase_people
from sessions.actions.seating import SeatCharacter
from sessions.campaigns.access import SheetAccess, sheet_or_404
from sessions.campaigns.holding import holding_sheet
from sessions.campaigns.sheets import companions
from sessions.commands.submit import submit_for
from sessions.models import Seat


def _withdraw(character: Character) -> None:
    for seat in Seat.objects.filter(character=character):
        submit_for(seat, SeatCharacter())
    for host in character.hosts.all():
        companions.link(sheet_or_404(character.owner, host.id), None)


def set_retired(access: SheetAccess, retired: bool) -> None:
    with holding_sheet(access, owner=True) as held:
        if retired:
            _withdraw(held.character)
        held.character.retired = retired
        held.character.save(update_fields=["retired"])


def delete(access: SheetAccess) -> None:
    """Logs keep what it did."""
    with holding_sheet(access, owner=True) as held:
        _withdraw(held.character)
        placeholder = discard(Character.objects.filter(pk=held.character.pk))
    erase_people([placeholder])
