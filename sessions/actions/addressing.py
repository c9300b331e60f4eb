"""Who a message or a free roll is for, and in whose voice."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field

from rules import Audience, NotYourRole, Refusal, dice
from rules.fields import Id, Name
from rules.wording import listed
from sessions.commands.context import CommandContext, TableAction
from sessions.journal.calls import Reason, call_on
from sessions.journal.folding import fold
from sessions.models import Entry


def names_at(context: CommandContext) -> tuple[dict[str, str], dict[str, str]]:
    """Those whom `/w` can name, and their characters, by seat."""
    # Spectators come unannounced, so one could take a name that catches what is meant for a player.
    seats = context.table.players.values()
    return {seat.id: seat.name for seat in seats}, {
        seat.id: seat.character.name for seat in seats if seat.character
    }


@dataclass(frozen=True)
class Address:
    audience: Audience
    to: dict[str, str]
    """The names of the seats whispered to, by id."""
    voice: str | None
    character: str | None

    @property
    def readers_in_words(self) -> str:
        return {
            Audience.TABLE: "the whole table",
            Audience.GM: "you and the GM",
            Audience.BLIND: "the GM alone",
            Audience.SELF: "you alone",
            Audience.WHISPER: listed(["you", *self.to.values()]),
        }[self.audience]

    def tell(self, context: CommandContext, kind: str, text: str, **facts: Any) -> Entry:
        if self.to:
            facts["to"] = list(self.to)
        if self.voice:
            facts["voice"] = self.voice
        entry = context.tell(self.audience, kind, text, facts, to=self.to, character=self.character)
        entry.folded_text = fold(f"{self.voice or ''} {text}")
        return entry

    def call_on_its_readers(self, context: CommandContext) -> None:
        """A secret calls on all who may read it, once for the whole line."""
        if self.audience is not Audience.TABLE:
            call_on(context.entries[-1], context.table.seats.values(), Reason.WHISPER)

    def give_receipt(self, context: CommandContext, doing: str) -> None:
        """A blind entry is hidden from its own sender, who would otherwise see nothing happen."""
        if self.audience is Audience.BLIND and not context.seat.is_gm:
            context.tell(Audience.SELF, "receipt", f"{doing} blind, for the GM alone.")


class Addressed(TableAction):
    audience: Literal["table", "gm", "blind", "self"] | None = Field(
        default=None, description="`gm` is the sender and the GM; `blind` is the GM alone."
    )
    to: list[Id] | None = Field(default=None, min_length=1, max_length=50, description="Seats: a whisper.")
    in_character: bool = Field(
        default=False, description="As your character. Naming a `character` implies it."
    )
    npc: Name | None = Field(default=None, description="The GM may speak as anyone.")

    def address(self, context: CommandContext, line: dice.Line) -> Address:
        """An audience that was typed in the line wins over the fields."""
        if self.to and self.audience not in (None, "table"):
            raise Refusal("Whisper to some seats, or name an audience, but not both.", field="to")
        audience, to = (line.audience, line.to) if line.audience or line.to else (self.audience, self.to)
        seats = context.table.seats
        if not set(to or []) <= seats.keys():
            raise Refusal("Someone that you are whispering to is not at this table.", field="to")
        chosen = Audience.WHISPER if to else Audience(audience or "table")
        return Address(chosen, {seat: seats[seat].name for seat in to or []}, *self._voice(context))

    def _voice(self, context: CommandContext) -> tuple[str | None, str | None]:
        if self.npc:
            if not context.seat.is_gm:
                raise NotYourRole("Only the GM can speak as someone else.", field="npc")
            return self.npc, None
        if not (self.in_character or context.named_character):
            return None, None
        character = context.acting_seat().character
        if character is None:
            raise Refusal("Seat a character first, or speak as yourself.", field="in_character")
        return character.name, character.id
