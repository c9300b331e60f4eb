"""Pure game engines: no Django, clock, I/O or randomness of their own.

These names are all that a game is written with. A game's package offers only its game.
"""

from rules.chronicle import Chronicler, Gain, Highlight, RollLine, Told
from rules.contract import Action, Game, Input, NewCharacter, Practice, Premise, Titled
from rules.dice.sources import Dice, RandomDice, RealDice
from rules.fields import (
    LINE_LENGTH,
    NAME_LENGTH,
    Id,
    Line,
    Name,
    Prose,
    Title,
    Whole,
    Word,
    on_one_line,
    without_control_characters,
)
from rules.glossary import Term
from rules.guests import Host, host_of, who
from rules.intent import Intent, trying
from rules.library import Case, Library, Offer, Prop
from rules.play import Audience, Character, Document, Play, Situation, State, Tables
from rules.refusals import NotYourRole, Refusal, read
from rules.rulebooks import Rulebook
from rules.tables import Number, RollTable, Row, plainly
from rules.welcome import Introduction, Step
from rules.wording import added_up, counted, listed, percent, signed

__all__ = [
    "LINE_LENGTH",
    "NAME_LENGTH",
    "Action",
    "Audience",
    "Case",
    "Character",
    "Chronicler",
    "Dice",
    "Document",
    "Gain",
    "Game",
    "Highlight",
    "Host",
    "Id",
    "Input",
    "Intent",
    "Introduction",
    "Library",
    "Line",
    "Name",
    "NewCharacter",
    "NotYourRole",
    "Number",
    "Offer",
    "Play",
    "Practice",
    "Premise",
    "Prop",
    "Prose",
    "RandomDice",
    "RealDice",
    "Refusal",
    "RollLine",
    "RollTable",
    "Row",
    "Rulebook",
    "Situation",
    "State",
    "Step",
    "Tables",
    "Term",
    "Title",
    "Titled",
    "Told",
    "Whole",
    "Word",
    "added_up",
    "counted",
    "host_of",
    "listed",
    "on_one_line",
    "percent",
    "plainly",
    "read",
    "signed",
    "trying",
    "who",
    "without_control_characters",
]
