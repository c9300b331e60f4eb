"""A move's notation, as dice that can be rolled."""

import re
from collections.abc import Mapping
from functools import lru_cache

from rules.custom.definition import Rolls, by_name
from rules.custom.formulas import formula
from rules.dice import Expression, parse
from rules.dice.figures import with_figures
from rules.dice.limits import MOST_CHARACTERS, MOST_DICE, PastALimit

_NUMBER_OF_DICE = re.compile(r"\(([-+*/ 0-9]+)\)(?=d)")
_NOTHING_ADDED = re.compile(r" [-+] 0(?= [-+] |$)")


def expressions(rolls: Rolls | None, figures: Mapping[str, int]) -> dict[str, Expression]:
    """By name. Whatever can't be rolled is refused here, before any die is drawn."""
    named = by_name(rolls)
    if any(len(notation) > MOST_CHARACTERS for notation in named.values()):
        raise PastALimit(f"A roll is limited to {MOST_CHARACTERS} characters.")
    parsed = {key: _parsed(with_figures(notation, figures)) for key, notation in named.items()}
    if sum(each.dice_count for each in parsed.values()) > MOST_DICE:
        raise PastALimit(f"A move is limited to {MOST_DICE} dice in all.")
    return parsed


@lru_cache(maxsize=4096)
def _parsed(notation: str) -> Expression:
    """`(1 + 2)d6 + 0` reads better as `3d6`."""
    as_written = parse(notation)
    counted = _NUMBER_OF_DICE.sub(lambda found: str(formula(found[1]).of({})), as_written.text)
    tidy = _NOTHING_ADDED.sub("", counted)
    return as_written if tidy == as_written.text else parse(tidy)
