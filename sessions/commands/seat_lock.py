"""For a write that is not a command: the seat that allows it is read again under the campaign's lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules import NotYourRole
from sessions.commands.submit import locked
from sessions.commands.table import NotSeated
from sessions.models import Seat


@contextmanager
def holding_seat(seat: Seat, *, gm: bool = False) -> Iterator[Seat]:
    """The seat as it now is, with its `campaign` locked."""
    with locked(seat.campaign_id) as campaign:
        held = campaign.seats.taken().filter(pk=seat.pk).first()
        if held is None:
            raise NotSeated
        if gm and not held.is_gm:
            raise NotYourRole("Only the GM can do that.")
        yield held
