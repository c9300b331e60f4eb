"""A guest's private link, as it looks after a trip through a chat app. Only its key counts, never its address."""

import unicodedata
from urllib.parse import unquote

from characters.models import Person

LONGEST_PASTE = 2000
_KEY_LENGTH = 32


def unwrapped(pasted: str) -> str:
    """Without a redirector's encoding, Markdown's backslashes, and whatever was put in to let a line break."""
    text = unquote(unquote(pasted))
    return "".join(
        letter for letter in text if letter != "\\" and unicodedata.category(letter)[0] not in "CZ"
    )


def guest_of(pasted: str) -> Person | None:
    """The key alone will do too."""
    keys = [part[:_KEY_LENGTH] for part in unwrapped(pasted).split("continue/")]
    return Person.objects.filter(device_key__in=keys).first()
