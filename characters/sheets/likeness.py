"""How a name is drawn when there is no picture to go with it."""

import re
from typing import NamedTuple
from zlib import crc32

_WORD = re.compile(r"[^\W\d_][\w'’]*")


class Likeness(NamedTuple):
    initials: str
    hue: int
    turn: int
    """In degrees, of whatever pattern the game draws behind the initials."""


def likeness(name: str) -> Likeness:
    words = _WORD.findall(name) or [name.strip()]
    if len(words) > 1 and words[0].casefold() in {"a", "an", "the"}:
        del words[0]
    initials = words[0][:1] + (words[-1][0] if len(words) > 1 else "")
    turn, hue = divmod(crc32(name.encode(errors="replace")), 360)
    return Likeness(initials.upper(), hue, turn % 360)
