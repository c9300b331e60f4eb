"""What a line in the composer asks for: talk, a whisper or a roll."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules.dice.expressions import Expression
from rules.dice.figures import NAME, Figures, typed_with_figures
from rules.dice.limits import MOST_CHARACTERS, MOST_INLINE_ROLLS, BadExpression
from rules.dice.names import addressee
from rules.dice.notation import parse_rolls
from rules.dice.slash_commands import (
    EMOTE,
    ROLLS,
    WHISPERS,
    check_later_lines,
    split_command,
    trimmed,
    unescaped,
)
from rules.dice.typed import Typed, separated
from rules.refusals import Refusal

# A roll may hold tags of its own: [[1d8 [fire]]].
_INLINE_ROLL = re.compile(r"[\[［]{2}((?:[^\[\]［］]|[\[［][^\[\]［］]*+[\]］])*+)[\]］]{2}")


@dataclass(frozen=True)
class Line:
    text: str = ""
    """A message. It is empty if the line is a roll."""
    expression: str | None = None
    """A roll as typed, with its label."""
    audience: str | None = None
    """`gm`, `blind` or `self`. None leaves it to `to`, or else to the composer."""
    to: list[str] = field(default_factory=list)
    """The seats that a whisper is for."""
    emote: bool = False
    """The message is something that its speaker does: `/me waves`."""
    figures: Figures = None
    """What the names in its `expression` stand for."""

    @property
    def rolls(self) -> list[Expression]:
        return (
            [] if self.expression is None else parse_rolls(typed_with_figures(self.expression, self.figures))
        )


def read_line(
    text: str, names: Mapping[str, str], aliases: Mapping[str, str] = {}, figures: Figures = None
) -> Line:
    """`names` maps seat ids to people's names, and `aliases` to their characters' names."""
    text = trimmed(text)
    check_later_lines(text)
    command, rest = split_command(text)
    if command in WHISPERS:
        return _whisper(rest, names, aliases, figures)
    if not command and _is_only_dice(text, figures):
        return _roll(text, figures)
    return _roll_or_talk(text, figures)


def read_roll(
    text: str, names: Mapping[str, str], aliases: Mapping[str, str] = {}, figures: Figures = None
) -> Line:
    """A line that has to be a roll. It needs no command, and keeps the audience of one that it has."""
    try:
        line = read_line(
            text if split_command(trimmed(text))[0] else f"/r {trimmed(text)}", names, aliases, figures
        )
    except Refusal as refusal:
        raise BadExpression(str(refusal)) from None
    if line.expression is not None:
        return line
    if line.emote or not _is_only_dice(line.text, figures):
        raise BadExpression("That is a message, and not a roll. To whisper a roll, type /w gm /r 1d20.")
    return replace(_roll(line.text, figures), audience=line.audience, to=line.to)


def read_edit(text: str) -> str:
    """A message's new words. They go to its old audience, so they can't be a command."""
    text = trimmed(text)
    check_later_lines(text)
    if not text:
        raise Refusal("That would leave no words. To take the message back, retract it.", field="text")
    if command := split_command(text)[0]:
        raise Refusal(
            f"An edit goes to all who read the message, so it can't start with {command}. Nothing was changed. "
            "Send that as a new message, or start with // to show a slash.",
            field="text",
        )
    return unescaped(text)


def inline_rolls(text: str, figures: Figures = None) -> list[str | Expression]:
    """A message as its words and its `[[...]]` rolls, in order."""
    pieces = _INLINE_ROLL.split(text, maxsplit=MOST_INLINE_ROLLS + 1)
    if len(pieces[1::2]) > MOST_INLINE_ROLLS:
        raise BadExpression(f"A message is limited to {MOST_INLINE_ROLLS} rolls. Send the rest in another.")
    if any(re.search(r"[\[［]{2}", before) for before in pieces[:-1:2]):
        raise BadExpression(
            "One roll can't be inside another. Close each before the next, as in [[1d20]] and [[2d6]]."
        )
    return [
        _inline_roll(piece, figures) if place % 2 else piece
        for place, piece in enumerate(pieces)
        if piece or place % 2
    ]


def _inline_roll(text: str, figures: Figures) -> Expression:
    if command := split_command(trimmed(text))[0]:
        raise BadExpression(
            f"A roll in a message goes to all who read it. Leave out {command}, or send that by itself."
        )
    first, *others = parse_rolls(typed_with_figures(text, figures))
    if others:
        raise BadExpression("In a message, each roll has its own brackets, as in [[2d6]] and [[3d8]].")
    return first


def _is_only_dice(text: str, figures: Figures) -> bool:
    if len(text) > MOST_CHARACTERS:
        return False
    if figures is not None:
        # `2d6+@nevre` is a roll, to be refused. `@Ren d20` is talk.
        if (first := NAME.match(text)) and first[1].lower() not in figures:
            return False
        text = re.sub(rf"([-+*/({{,<>=≤≥dkhl] *|^){NAME.pattern}", r"\g<1>1", text)
    return all(Typed.read(piece).is_only_notation for _, piece in separated(text))


def _roll(expression: str, figures: Figures, audience: str | None = None) -> Line:
    parse_rolls(typed_with_figures(expression, figures))
    return Line(expression=expression, audience=audience, figures=figures)


def _roll_or_talk(text: str, figures: Figures) -> Line:
    command, rest = split_command(text)
    if command is None:
        return Line(unescaped(text))
    if command == EMOTE:
        if not rest or split_command(rest)[0]:
            raise Refusal("After /me, type what you do, as in /me waves or /w gm /me waves.", field="text")
        return Line(unescaped(rest), emote=True)
    if command not in ROLLS:
        raise Refusal(
            f"“{command}” is not a command, so nothing was sent. "
            "Type /r, /gmroll, /blindroll, /selfroll, /w or /me, or start with // to send a slash.",
            field="text",
        )
    return _roll(rest, figures, ROLLS[command])


def _whisper(text: str, names: Mapping[str, str], aliases: Mapping[str, str], figures: Figures) -> Line:
    seat, message = addressee(text, names, aliases) if text else (None, "")
    message = trimmed(message)
    if not message:
        raise Refusal(
            "A whisper needs a name and then a message, as in /w gm I pocket the key.", field="text"
        )
    command, _ = split_command(message)
    if command in WHISPERS or ROLLS.get(command or ""):
        raise Refusal(
            f"A whisper already has its audience, so leave out {command}. To roll in one, type /w gm /r 1d20.",
            field="text",
        )
    line = _roll_or_talk(message, figures)
    return replace(line, audience="gm") if seat is None else replace(line, to=[seat])
