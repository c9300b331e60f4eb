"""What a seat is called. No two at a table read alike, so nobody can pass for someone else."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from rules import Audience, NotYourRole, Refusal
from rules.fields import NAME_LENGTH, Id, Name, on_one_line
from sessions.commands.context import CommandContext, TableAction
from sessions.models import Seat


def unlike(taken: Iterable[str], name: str) -> str:
    """A second Sam is `Sam (2)`."""
    read = set(map(_as_read, taken))
    names = (name if n == 1 else f"{name[: NAME_LENGTH - len(f' ({n})')]} ({n})" for n in count(1))
    return next(each for each in names if _as_read(each) not in read)


def _as_read(name: str) -> str:
    """Without what the eye would miss: letter case, wide letters and invisible ones."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return on_one_line("".join(letter for letter in letters if unicodedata.category(letter) != "Cf"))


def seat_named(context: CommandContext, seat_id: str) -> Seat:
    if seat_id not in context.table.seats:
        raise Refusal("That seat is not at this table.", field="seat")
    return context.table.seats[seat_id]


def rename(context: CommandContext, seat: Seat, name: str) -> None:
    was, seat.name = seat.name, name
    seat.save(update_fields=["name"])
    if seat.plays and was != name:  # Spectators go unannounced.
        context.tell(Audience.TABLE, RenameSeat.action, "Changed their name.", {"was": was}, speaker=seat)


class RenameSeat(TableAction):
    """Change your `name` at this table. The GM may name another `seat`."""

    action = "seat.rename"

    name: Name
    seat: Id | None = None

    def apply(self, context: CommandContext) -> None:
        seat = seat_named(context, self.seat) if self.seat else context.acting_seat()
        if seat != context.seat and not context.seat.is_gm:
            raise NotYourRole("Only the GM can rename someone else's seat.")
        if (
            unlike((other.name for other in context.table.seats.values() if other != seat), self.name)
            != self.name
        ):
            raise Refusal(f"Someone at this table is already called {self.name}.", field="name")
        rename(context, seat, self.name)
