"""`2d6+@nerve`: a character's figures, put into a roll as numbers before it is read."""

import re
from collections.abc import Mapping

from rules.dice.limits import BadExpression
from rules.wording import listed

NAME = re.compile(r"@(\w+)")
# In a typed line, a name that stands apart from the arithmetic belongs to the label: `1d20 for @Ren`.
_IN_ARITHMETIC = re.compile(r"((?:^|[-+*/({,<>=≤≥]) *|(?<![^\W\d])(?:d|[kd][hl]?))@(\w+)", re.IGNORECASE)
_ANYWHERE = re.compile(r"([-+<>=≤≥] *|)@(\w+)")


def with_figures(roll: str, figures: Mapping[str, int]) -> str:
    """Every name in it stands for a number."""
    return _ANYWHERE.sub(lambda found: _as_a_number(found, figures), roll)


def typed_with_figures(roll: str, figures: Mapping[str, int] | None) -> str:
    """With None, the game has no such figures, and the roll stands as typed."""
    if figures is None:
        return roll
    notation, mark, label = roll.partition("#")
    return _IN_ARITHMETIC.sub(lambda found: _as_a_number(found, figures), notation) + mark + label


def _as_a_number(found: re.Match[str], figures: Mapping[str, int]) -> str:
    before, key, after = found[1], found[2].lower(), found.string[found.end() :].lstrip()
    if key not in figures:
        known = listed((f"@{each}" for each in list(figures)[:8]), "or")
        advice = f"Try {known}." if known else "Names are a seated character's figures."
        raise BadExpression(f"@{key[:40]} is an unknown name. {advice}")
    if not before and re.search(r"\d$|@\w+$", found.string[: found.start()]):
        raise BadExpression(f"A sign is missing before @{key}, as in 2d6 + @{key}.")
    number, sign = figures[key], before.strip()
    if number >= 0 or (sign and sign in "<>=≤≥"):
        return f"{before}{number}"
    if sign == "+" and not re.match(r"[*/]|d", after):
        return f"{before.replace('+', '-')}{-number}"
    return f"{before}({number})"
