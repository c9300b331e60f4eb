"""Free dice: reading what a player typed, and rolling it. The dice themselves come from `rules`."""

from rules.dice.expressions import Expression, Roll
from rules.dice.lines import Line, inline_rolls, read_edit, read_line, read_roll
from rules.dice.notation import check_limits, parse, parse_rolls
from rules.dice.pools import Die

__all__ = [
    "Die",
    "Expression",
    "Line",
    "Roll",
    "check_limits",
    "inline_rolls",
    "parse",
    "parse_rolls",
    "read_edit",
    "read_line",
    "read_roll",
]
