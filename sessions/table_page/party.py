"""The people at a table, as its panels show them."""

from collections.abc import Iterable
from dataclasses import dataclass

from sessions.commands.table import Table
from sessions.models import Role, Seat


@dataclass(frozen=True, slots=True)
class Face:
    """A seated character, with what the table knows of it whatever the game."""

    id: str
    name: str
    summary: str
    portrait_key: str
    seat_id: str
    hand_raised: bool
    spotlit: bool


@dataclass(frozen=True, slots=True)
class Member:
    """A seat, as the party list shows it."""

    id: str
    name: str
    role: str
    here: bool
    hand_raised: bool
    face: Face | None

    @property
    def watching(self) -> bool:
        return self.role == Role.SPECTATOR.label

    @property
    def character_id(self) -> str | None:
        return self.face.id if self.face else None

    @property
    def character_name(self) -> str:
        return self.face.name if self.face else ""


def _face(table: Table, seat: Seat) -> Face | None:
    if (character := seat.character) is None:
        return None
    return Face(
        id=character.id,
        name=character.name,
        summary=table.game.summary(table.characters[character.id]),
        portrait_key=character.portrait_key,
        seat_id=seat.id,
        hand_raised=seat.hand_raised,
        spotlit=table.campaign.spotlight == character.id,
    )


def members(table: Table, seats: Iterable[Seat], here: frozenset[str]) -> list[Member]:
    return [
        Member(
            seat.id, seat.name, Role(seat.role).label, seat.id in here, seat.hand_raised, _face(table, seat)
        )
        for seat in seats
    ]
