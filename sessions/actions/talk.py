from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, count

from rules import Audience, Refusal, dice
from rules.fields import NAME_LENGTH, Prose
from sessions.actions.addressing import Address, Addressed, names_at
from sessions.actions.rolling import roll_for, roll_separately
from sessions.commands.context import CommandContext
from sessions.library import links, wikilinks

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
    button: Button | None

    @property
    def rolls(self) -> list[dice.Expression]:
        return [part for part in self.parts if isinstance(part, dice.Expression)]


class Say(Addressed):
    """A line as the composer takes it: Markdown with `[[1d6]]` rolls in it, or a command such as `/r` or `/w`."""

    action = "say"

    text: Prose

    def preview(self, context: CommandContext) -> Reading:
        line = dice.read_line(self.text, *names_at(context))
        address = self.address(context, line)
        if rolls := line.rolls:
            return Reading(line, address, [*rolls], _button(context, address, str(line.expression), rolls))
        return Reading(line, address, wikilinks.words_and_rolls(line.text), None)

    def rolls_dice(self, context: CommandContext) -> bool:
        return bool(self.preview(context).rolls)

    def apply(self, context: CommandContext) -> None:
        reading = self.preview(context)
        address = reading.address
        if reading.line.expression is not None:
            roll_separately(context, address, reading.rolls)
        else:
            # Each roll is an entry of its own, which editing the message can't touch.
            said = [
                part if isinstance(part, str) else f"**{roll_for(context, address, part)}**"
                for part in reading.parts
            ]
            text, emote = "".join(said), {"emote": True} if reading.line.emote else {}
            address.tell(context, self.action, wikilinks.as_said(text), **emote)
            if "[[" in text:
                links.say(context.seat, context.entries[-1].id, text)
        address.give_receipt(context, "Rolled" if reading.rolls else "Wrote")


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
        return dice.read_roll(expression, *names_at(context)).to
    return []
