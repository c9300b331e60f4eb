"""Play by post: where a seat stopped reading, and what is waiting on it."""

from dataclasses import dataclass

from sessions.commands.table import Table
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.models import Seat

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
    needs = []
    for game in table.games:
        situation, character = table.situation(game), table.character_at(table.seat(seat.id), game)
        needs.append(game.waiting_on(situation, character) if character else None)
        needs.append(game.waiting_on(situation, None) if seat.is_gm else None)
    return [need for need in needs if need]
