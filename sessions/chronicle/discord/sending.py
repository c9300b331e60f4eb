"""One request to Discord, and what its answer asks of us."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from http import HTTPStatus
from importlib.metadata import version

import httpx

from sessions.chronicle.discord.messages import Message

TIMEOUT_SECONDS = 10
_LONGEST_WAIT_SECONDS = 24 * 60 * 60
_DISOWNED = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
_UNCONFIRMED = "Discord did not confirm a post. It was not sent again, in case it had arrived."
_BANNED = (
    "Discord is blocking this server's internet address for now, perhaps for what another user of it did."
)
_BAN_SECONDS = 15 * 60
_BLOCKED_BY_CLOUDFLARE = 40333
_HINTS: dict[int | None, str] = {
    10003: "The thread in the address is gone, or is in another channel.",
    160005: "The thread is locked.",
    200000: "The Discord server's AutoMod blocked it.",
    220001: "In a forum channel, end the address with ?thread_id= and the post's id.",
}
"""By the code in Discord's answer."""


class Outcome(Enum):
    POSTED = auto()
    TOO_SOON = auto()
    FAILED = auto()
    """It did not arrive, so it can be sent again."""
    DROPPED = auto()
    """It may have arrived, or it never will."""
    STOPPED = auto()
    """Discord bans servers that keep calling a webhook which is gone."""


@dataclass(frozen=True)
class Answer:
    outcome: Outcome
    problem: str = ""
    """For the GM, in our words alone: a library's or Discord's might quote the address."""
    wait: float = 0
    holds_every_webhook: bool = False


@cache
def _client() -> httpx.Client:
    agent = f"DiscordBot (pulsetable, {version('pulsetable')})"  # Discord may block any other form.
    return httpx.Client(
        headers={"User-Agent": agent}, timeout=TIMEOUT_SECONDS, follow_redirects=False, trust_env=False
    )


def send(address: str, message: Message) -> Answer:
    # Without `wait`, Discord reports success for a message that it then fails to save.
    url = httpx.URL(address).copy_set_param("wait", "true")
    try:
        return _understood(_client().post(url, json=message))
    except _NEVER_SENT:
        return Answer(Outcome.FAILED, "Discord can't be reached.")
    except httpx.HTTPError:
        return Answer(Outcome.DROPPED, _UNCONFIRMED)


def _understood(response: httpx.Response) -> Answer:
    status, headers = response.status_code, response.headers
    spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) if spent else 0
    if response.is_success:
        return Answer(Outcome.POSTED, wait=wait)
    if _is_a_ban(response):
        return Answer(Outcome.TOO_SOON, _BANNED, _seconds(headers.get("Retry-After")) or _BAN_SECONDS)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        asked = max(_seconds(headers.get("Retry-After")), _seconds(_body(response).get("retry_after")))
        everywhere = "X-RateLimit-Global" in headers or _body(response).get("global") is True
        return Answer(Outcome.TOO_SOON, wait=asked or wait or 60, holds_every_webhook=everywhere)
    if status in _DISOWNED:
        return Answer(Outcome.STOPPED, f"Discord no longer accepts this webhook ({status}).")
    if 300 <= status < 400:
        return Answer(
            Outcome.STOPPED, f"That address redirects ({status}), and a redirect is never followed."
        )
    if status == HTTPStatus.GATEWAY_TIMEOUT:
        return Answer(Outcome.DROPPED, _UNCONFIRMED, wait)
    if response.is_server_error:
        return Answer(Outcome.FAILED, f"Discord is having trouble ({status}).", wait)
    hint = _HINTS.get(_code(response), "")
    return Answer(Outcome.DROPPED, f"Discord refused a post ({status}). {hint}".rstrip(), wait)


def _is_a_ban(response: httpx.Response) -> bool:
    """A ban is answered by Cloudflare, which stands in front of Discord and knows nothing of its limits."""
    if response.status_code == HTTPStatus.FORBIDDEN:
        return _code(response) == _BLOCKED_BY_CLOUDFLARE or not response.text.startswith("{")
    names_a_limit = any(name.startswith("x-ratelimit-") for name in response.headers)
    return response.status_code == HTTPStatus.TOO_MANY_REQUESTS and not (
        names_a_limit or "retry_after" in _body(response)
    )


def _code(response: httpx.Response) -> int | None:
    code = _body(response).get("code")
    return code if isinstance(code, int) else None


def _body(response: httpx.Response) -> dict[str, object]:
    try:
        body = response.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _seconds(given: object) -> float:
    try:
        seconds = float(str(given))
    except ValueError:
        return 0
    return min(max(seconds, 0), _LONGEST_WAIT_SECONDS) if math.isfinite(seconds) else 0
