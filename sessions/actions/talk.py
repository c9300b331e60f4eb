from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count

from pydantic import Field

from rules import Audience, Refusal, dice
from rules.fields import NAME_LENGTH, Id, Prose
from sessions.actions import mentions, replies
from sessions.actions.addressing import Address, Addressed, names_at
from sessions.actions.rolling import figures_for, roll_for, roll_separately
from sessions.commands.context import CommandContext
from sessions.journal import audiences
from sessions.journal.audiences import Viewer
from sessions.journal.calls import Reason, call_on
from sessions.library import links, wikilinks
from sessions.models import Entry

_COMMANDS = {Audience.GM: "/gr", Audience.BLIND: "/br", Audience.SELF: "/sr"}


@dataclass(frozen=True)
class Button:
    """The fields of a `roll.save`."""

    name: str
    expression: str


@dataclass(frozen=True)
class Reading:
    """How a line was understood."""

    line: dice.Line
    address: Address
    parts: list[str | dice.Expression]
    button: Button | None = None
    original: Entry | None = None
    loses_its_quote: bool = False
    out_of_earshot: list[str] = field(default_factory=list)
    """The names of those whom it mentions, but who could not read it."""

    @property
    def rolls(self) -> list[dice.Expression]:
        return [part for part in self.parts if isinstance(part, dice.Expression)]


class Say(Addressed):
    """A line as the composer takes it: Markdown with `[[1d6]]` rolls in it, or a command such as `/r` or `/w`."""

    action = "say"

    text: Prose
    reply_to: Id | None = Field(
        default=None,
        description="An entry, whose audience is then the default. To a wider one, it goes as a plain message.",
    )

    def preview(self, context: CommandContext) -> Reading:
        figures = figures_for(context, self.text)
        line = dice.read_line(self.text, *names_at(context), figures)
        address = self.address(context, line)
        original = replies.original_of(context, self.reply_to) if self.reply_to else None
        if original and not (line.audience or line.to or self.audience or self.to):
            address = replies.as_secret_as(context, original, address)
        if rolls := line.rolls:
            return Reading(line, address, [*rolls], _button(context, address, str(line.expression), rolls))
        readers = audiences.readers(address.audience, context.seat, address.to)
        mentioned = (seat for each in _mentions(context, line.text) for seat in each.seats)
        return Reading(
            line,
            address,
            wikilinks.words_and_rolls(line.text, figures),
            original=original,
            loses_its_quote=bool(original and not replies.may_quote(context, original, readers)),
            out_of_earshot=[
                *{seat.name: None for seat in mentioned if not Viewer.at(seat).may_read(readers)}
            ],
        )

    def rolls_dice(self, context: CommandContext) -> bool:
        return bool(self.preview(context).rolls)

    def apply(self, context: CommandContext) -> None:
        reading = self.preview(context)
        address = reading.address
        if reading.line.expression is not None:
            roll_separately(context, address, reading.rolls)
        else:
            self._speak(context, reading)
        address.call_on_its_readers(context)
        address.give_receipt(context, "Rolled" if reading.rolls else "Wrote")

    def _speak(self, context: CommandContext, reading: Reading) -> None:
        address, original, seats = reading.address, reading.original, context.table.players
        # Each roll is an entry of its own, which editing the message can't touch.
        text = "".join(
            part if isinstance(part, str) else f"**{roll_for(context, address, part)}**"
            for part in reading.parts
        )
        emote = {"emote": True} if reading.line.emote else {}
        message = address.tell(context, self.action, wikilinks.as_said(text), **emote)
        if "[[" in text:
            links.say(context.seat, message.id, text)
        if original and not reading.loses_its_quote:
            message.facts["reply_to"] = original.id
            call_on(message, [seat for seat in seats.values() if seat.id == original.seat_id], Reason.REPLY)
        message.facts |= mentions.facts_of(_mentions(context, message.text), message.readers)
        call_on(message, [seats[seat] for seat in message.facts.get("mentions", [])], Reason.MENTION)


def _mentions(context: CommandContext, text: str) -> list[mentions.Mention]:
    return mentions.mentions_in(text, context.table.players.values())


def _button(
    context: CommandContext, address: Address, typed: str, rolls: list[dice.Expression]
) -> Button | None:
    """One that rolls to the same audience, under a name that replaces no other."""
    command = f"/w {next(iter(address.to.values()))}" if address.to else _COMMANDS.get(address.audience, "")
    expression = f"{command} {'/r ' if address.to else ''}{typed}".strip()
    if address.to and _whispered_to(context, expression) != list(address.to):
        return None
    name = f"{command} {rolls[0].label or (typed if len(rolls) > 1 else rolls[0].text)}"
    name = " ".join(name[: NAME_LENGTH - len(" (24)")].split())
    taken = {roll["name"] for roll in context.seat.saved_rolls if roll["expression"] != expression}
    names = chain([name], (f"{name} ({number})" for number in count(2)))
    return Button(next(each for each in names if each not in taken), expression)


def _whispered_to(context: CommandContext, expression: str) -> list[str]:
    with suppress(Refusal):
        return dice.read_roll(expression, *names_at(context), figures_for(context, expression)).to
    return []
