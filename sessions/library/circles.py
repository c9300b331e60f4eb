"""Who knows a prop, or has it on the table. Every GM does, by role: one who steps down keeps no secrets."""

from dataclasses import dataclass
from typing import Literal, Self

from rules import Audience
from sessions.commands.context import CommandContext
from sessions.library import wordings
from sessions.models import Entry, Prop


@dataclass(frozen=True)
class Circle:
    everyone: bool = False
    seats: frozenset[str] = frozenset()

    @classmethod
    def of(cls, prop: Prop) -> Self:
        return cls.read(prop.readers)

    @classmethod
    def read(cls, readers: str) -> Self:
        keys = frozenset(readers.split("|"))
        return cls(everyone=True) if Audience.TABLE in keys else cls(seats=keys - {Audience.GM, ""})

    def __or__(self, other: "Circle") -> "Circle":
        return EVERYONE if self.everyone or other.everyone else Circle(seats=self.seats | other.seats)

    def __and__(self, other: "Circle") -> "Circle":
        return other if self.everyone else self if other.everyone else Circle(seats=self.seats & other.seats)

    @property
    def name(self) -> Literal["table", "some", "gm"]:
        return "table" if self.everyone else "some" if self.seats else "gm"

    @property
    def readers(self) -> str:
        keys = [Audience.TABLE] if self.everyone else [Audience.GM, *sorted(self.seats)]
        return f"|{'|'.join(keys)}|"

    def tell(self, context: CommandContext, kind: str, text: str, prop: Prop, **more: object) -> list[Entry]:
        facts: dict[str, object] = {"prop": prop.id, "kind": prop.kind, "title": prop.title, **more}
        if prop.kind == Prop.Kind.CLOCK:
            facts |= {"segments": prop.segments, "filled": prop.filled}
        holders = [seat for seat in context.table.seats if seat in self.seats]
        if not holders:
            entry = context.tell(Audience.TABLE if self.everyone else Audience.BLIND, kind, text, facts)
            if self.everyone and kind in wordings.SHOWING_ITS_WORDS:
                wordings.keep(prop, entry)
            return [entry]
        # One whisper for each reader, since it names all who hear it, and only a GM may know them all.
        gm = context.seat.id if context.seat.is_gm else Audience.GM
        entries = []
        for reader, to in ({seat: [seat] for seat in holders} | {gm: holders}).items():
            entries.append(context.tell(Audience.WHISPER, kind, text, facts | {"to": to}))
            entries[-1].readers = f"|{reader}|"
        return entries


EVERYONE = Circle(everyone=True)
GMS = Circle()
