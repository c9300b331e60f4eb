"""`@Name` in a message: a person, their character, `@GM` or `@everyone`, in any letter case."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

from sessions.journal.audiences import Viewer
from sessions.journal.folding import fold
from sessions.models import Seat

FACTS = ("mentions", "mentions_at")
_CODE_OR_A_LINK = r"```[^`]*+```|`[^`\n]*+`|\[\[[^\[\]\n]*+\]\]"


class Mention(NamedTuple):
    start: int
    end: int
    seats: list[Seat]


def mentions_in(text: str, seats: Collection[Seat]) -> list[Mention]:
    if "@" not in text:
        return []
    named = _by_name(seats)
    letters = [(place, letter) for place, typed in enumerate(text) for letter in _folded(typed)]
    places = [*(place for place, _ in letters), len(text)]
    names = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    pattern = rf"{_CODE_OR_A_LINK}|(?<![^\W_]|/)@({names})(?![^\W_])"
    return [
        Mention(places[found.start()], places[found.end()], named[found[1]])
        for found in re.finditer(pattern, "".join(letter for _, letter in letters))
        if found[1]
    ]


def facts_of(mentions: list[Mention], readers: str) -> dict[str, Any]:
    """Whoever can't read the message is not mentioned by it. The places hold no words, so none outlive an edit."""
    heard = {
        (start, end): ids
        for start, end, seats in mentions
        if (ids := [seat.id for seat in seats if Viewer.at(seat).may_read(readers)])
    }
    seats = dict.fromkeys(seat for ids in heard.values() for seat in ids)
    return {"mentions": list(seats), "mentions_at": list(map(list, heard))} if heard else {}


@lru_cache(1024)
def _folded(letter: str) -> str:
    return letter if letter == "\n" else " " if letter.isspace() else fold(letter)


def _by_name(seats: Collection[Seat]) -> dict[str, list[Seat]]:
    """A first name will do, unless it is someone's whole name. A name that two share calls on both."""
    whole: dict[str, list[Seat]] = {}
    first: dict[str, list[Seat]] = {}
    for seat in seats:
        for name in filter(None, [fold(seat.name), fold(seat.character.name) if seat.character else ""]):
            whole.setdefault(name, []).append(seat)
            first.setdefault(name.split()[0], []).append(seat)
    return first | whole | {"gm": [seat for seat in seats if seat.is_gm], "everyone": list(seats)}
