"""Where the server agrees to post. A GM names the address, so it must not be able to name just any."""

import re

from django.conf import settings

from rules import Refusal

LONGEST = 400

_DISCORD = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/"
    r"(?P<webhook>\d{1,20}/[\w-]{1,200})/?(?P<thread>\?thread_id=\d{1,20})?",
    re.ASCII | re.IGNORECASE,
)
_PLAIN_PATH = re.compile(r"(?:/[\w~-][\w.~-]*)+/?(?:\?[\w=&.-]+)?", re.ASCII)


def checked(typed: str) -> str:
    """The address to post to. It is never quoted in the refusal, since it may be a secret all the same."""
    address = typed.strip().removeprefix("<").removesuffix(">")
    if len(address) > LONGEST:
        raise Refusal(f"A webhook's address is limited to {LONGEST} characters.", field="url")
    if found := _DISCORD.fullmatch(address):
        # With no version, Discord answers as an old one did, and counts its waits in milliseconds.
        return f"https://discord.com/api/v10/webhooks/{found['webhook']}{(found['thread'] or '').lower()}"
    for origin in settings.WEBHOOK_ORIGINS:
        if address.lower().startswith(origin) and _PLAIN_PATH.fullmatch(address, len(origin)):
            return origin + address[len(origin) :]
    raise Refusal(
        "That is not the address of a Discord webhook, which begins https://discord.com/api/webhooks/ "
        "and goes on with a number and a long key.",
        field="url",
    )
