"""Whatever allows a write is checked again inside that write's transaction, and held until it commits.

Rows are always taken in one order, so that no two writers wait for each other: the person (`Person.held`),
then campaigns (`holding_seat`), then a character.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.db import transaction
from django.db.models import Q

from characters.models import Character
from rules import NotYourRole
from sessions.campaigns.access import SheetAccess, sheet_or_404
from sessions.commands.submit import locked
from sessions.commands.table import NotSeated
from sessions.models import Seat


@contextmanager
def holding_sheet(access: SheetAccess, *, owner: bool = False) -> Iterator[SheetAccess]:
    """The access of its owner or their GM as it now is, with the character and all of its tables locked."""
    assert access.viewer
    with access.viewer.held(), _locked_with_its_tables(access.character.id):
        held = sheet_or_404(access.viewer, access.character.id)
        if owner and not held.owned:
            raise NotYourRole("Only a character's own player can do that.")
        if not held.private:
            raise NotYourRole("That is for the character's owner and their GM.")
        yield held


@contextmanager
def _locked_with_its_tables(character_id: str) -> Iterator[None]:
    while True:
        with transaction.atomic(), ExitStack() as locks:
            tables = _tables_of(character_id)
            for campaign_id in sorted(tables):
                with suppress(NotSeated):  # It has just been deleted.
                    locks.enter_context(locked(campaign_id))
            Character.objects.select_for_update().filter(pk=character_id).first()
            if _tables_of(character_id) <= tables:
                yield
                return
            transaction.set_rollback(True)  # It took a seat meanwhile, and that table has to be locked first.


def _tables_of(character_id: str) -> set[str]:
    hosts = Character.objects.filter(companion=character_id)
    seats = Seat.objects.filter(Q(character=character_id) | Q(character__in=hosts))
    return set(seats.values_list("campaign_id", flat=True))
