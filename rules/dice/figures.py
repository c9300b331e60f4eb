"""`2d6+@nerve`: a character's figures, put into a roll as numbers before it is read."""

import re
from collections.abc import Mapping

from rules.dice.limits import MOST_CHARACTERS, BadExpression
from rules.dice.typed import LABEL_MARK, folded
from rules.wording import listed

Figures = Mapping[str, int] | None
"""With None, the game has no such figures, and a roll stands as typed."""

NAME = re.compile(r"@(\w+)")
_MOST_SUGGESTED = 8
_SIGNED_NAME = re.compile(r"([-+] *|)@(\w+)")
# What a number may follow. After anything else, a name is part of the label: `1d20 for @Ren`.
_BEFORE_A_NUMBER = re.compile(r"(^|[-+*/({<>=≤≥]|\{[^}]*,) *$|[\d)](d|[kd][hl]?|k)$|(^|\W)d$")


def with_figures(roll: str, figures: Mapping[str, int]) -> str:
    """Every name in it stands for a number."""
    return _SIGNED_NAME.sub(lambda found: _as_a_number(found, figures), roll)


def typed_with_figures(roll: str, figures: Figures) -> str:
    if figures is None or len(roll.strip()) > MOST_CHARACTERS:  # The parser says that it is too long.
        return roll

    def read(found: re.Match[str]) -> str:
        before = folded(roll[: found.start(2) - 1])
        if LABEL_MARK.search(before) or before.count("[") > before.count("]"):
            return found[0]
        if _BEFORE_A_NUMBER.search(before.rpartition(";")[2]):
            return _as_a_number(found, figures)
        if found[2].lower() in figures:  # As a label it would be passed over, and another roll made.
            raise _missing_sign(found[2].lower())
        return found[0]

    return _SIGNED_NAME.sub(read, roll)


def _missing_sign(key: str) -> BadExpression:
    return BadExpression(f"A sign is missing before @{key}, as in 2d6 + @{key}.")


def _as_a_number(found: re.Match[str], figures: Mapping[str, int]) -> str:
    sign, key = found[1], found[2].lower()
    before, after = found.string[: found.start()], found.string[found.end() :].lstrip()
    if key not in figures:
        known = listed((f"@{each}" for each in list(figures)[:_MOST_SUGGESTED]), "or")
        advice = f"Try {known}." if known else "Names are a seated character's figures."
        raise BadExpression(f"@{key[:40]} is an unknown name. {advice}")
    if not sign and re.search(r"(\d|@\w+) *$", before):
        raise _missing_sign(key)
    number = figures[key]
    if number >= 0 or (not sign and re.search(r"[<>=≤≥] *$", before)):
        return f"{sign}{number}"
    if sign.startswith("+") and not after.startswith(("*", "/", "d")):
        return f"-{sign[1:]}{-number}"
    return f"{sign}({number})"
