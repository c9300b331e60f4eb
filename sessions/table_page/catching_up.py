"""Play by post: where a seat stopped reading, and what is waiting on it."""

from dataclasses import dataclass

from sessions.commands.table import Table
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.models import Seat
from sessions.table_page.attention import duties_of

MOST_COUNTED = 100


@dataclass(frozen=True)
class Unread:
    count: int
    first: str | None

    def __str__(self) -> str:
        return f"{self.count - 1}+" if self.count == MOST_COUNTED else str(self.count)


def unread(seat: Seat) -> Unread:
    viewer = Viewer.at(seat)
    count = feed.count_after(viewer, seat.read_position, MOST_COUNTED)
    return Unread(count, feed.first_after(viewer, seat.read_position) if count else None)


def mark_read(seat: Seat, cursor: str) -> None:
    position = feed.position_of(Viewer.at(seat), cursor)
    Seat.objects.filter(pk=seat.pk, read_position__lt=position).update(read_position=position)


def waiting_on(seat: Seat, table: Table | None = None) -> list[str]:
    table = table or Table(seat.campaign)
    situations = {game: table.situation(game) for game in table.games}
    return [duty.words for duty in duties_of(table, table.seat(seat.id), situations)]
