"""Where the server agrees to post. A GM names the address, so it must not be able to name just any."""

import re

from django.conf import settings

from rules import Refusal

LONGEST = 400

_DISCORD = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks/"
    r"(?P<webhook>\d{1,20}/[\w-]{1,200})/?(?:\?(?P<query>[\w=&]*))?",
    re.ASCII | re.IGNORECASE,
)
_THREAD = re.compile(r"(?:^|&)thread_id=(\d{1,20})(?:&|$)", re.ASCII | re.IGNORECASE)
_PLAIN_PATH = re.compile(r"(?:/[\w~-][\w.~-]*)+/?(?:\?[\w=&.-]+)?", re.ASCII)


def checked(typed: str) -> str:
    """The address to post to. It is never quoted in the refusal, since it may be a secret all the same."""
    address = typed.strip().removeprefix("<").removesuffix(">")
    if len(address) > LONGEST:
        raise Refusal(f"A webhook's address is limited to {LONGEST} characters.", field="url")
    if found := _DISCORD.fullmatch(address):
        # Other programs' addresses come with options such as `wait=true`. Only the thread says where to post.
        thread = _THREAD.search(query := found["query"] or "")
        if not thread and "thread_id" in query.lower():
            raise Refusal("After thread_id= comes the thread's id, which is a number.", field="url")
        ending = f"?thread_id={thread[1]}" if thread else ""
        # With no version, Discord answers as an old one did, and counts its waits in milliseconds.
        return f"https://discord.com/api/v10/webhooks/{found['webhook']}{ending}"
    for origin in settings.WEBHOOK_ORIGINS:
        if address.lower().startswith(origin) and _PLAIN_PATH.fullmatch(address, len(origin)):
            return origin + address[len(origin) :]
    raise Refusal(
        "That is not the address of a Discord webhook, which begins https://discord.com/api/webhooks/ "
        "and goes on with a number and a long key.",
        field="url",
    )
