"""Who sees a prop. Every GM always does, by role: one who steps down keeps no secrets."""

from dataclasses import dataclass
from typing import Literal, Self

from rules import Audience
from sessions.commands.context import CommandContext
from sessions.models import Prop


@dataclass(frozen=True)
class Circle:
    everyone: bool = False
    seats: frozenset[str] = frozenset()

    @classmethod
    def of(cls, prop: Prop) -> Self:
        keys = frozenset(prop.readers.strip("|").split("|"))
        return cls(everyone=True) if Audience.TABLE in keys else cls(seats=keys - {Audience.GM})

    @property
    def name(self) -> Literal["table", "some", "gm"]:
        return "table" if self.everyone else "some" if self.seats else "gm"

    @property
    def readers(self) -> str:
        keys = [Audience.TABLE] if self.everyone else [Audience.GM, *sorted(self.seats)]
        return f"|{'|'.join(keys)}|"

    def tell(self, context: CommandContext, kind: str, text: str, prop: Prop) -> None:
        facts: dict[str, object] = {"prop": prop.id, "kind": prop.kind, "title": prop.title}
        if prop.kind == Prop.Kind.CLOCK:
            facts |= {"segments": prop.segments, "filled": prop.filled}
        holders = [seat for seat in context.table.seats if seat in self.seats]
        if not holders:
            context.tell(Audience.TABLE if self.everyone else Audience.BLIND, kind, text, facts)
            return
        # One whisper for each reader, since it names all who hear it, and only the sender may know them all.
        for reader, to in ({seat: [seat] for seat in holders} | {context.seat.id: holders}).items():
            context.tell(Audience.WHISPER, kind, text, facts | {"to": to}).readers = f"|{reader}|"


EVERYONE = Circle(everyone=True)
GMS = Circle()
