"""One request to a browser's push service, and what its answer asks of us.

A browser names the address, so it must not be able to name just any.
"""

import re
import time
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from http import HTTPStatus
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import parse_http_date_safe

from sessions.models import Subscription

TIMEOUT_SECONDS = 10
KEPT_SECONDS = 24 * 60 * 60
"""By the service, for a phone that is switched off."""

_KNOWN = re.compile(
    r"https://(?:fcm\.googleapis\.com"
    r"|(?:(?!xn--)[a-z0-9-]{1,63}\.){1,3}(?:push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))"
)
_ADDRESS = re.compile(r"(?P<origin>https?://[^/]+)/[\w/.~:%+=&?-]*", re.ASCII)


class Outcome(Enum):
    SENT = auto()
    LATER = auto()
    REFUSED = auto()
    GONE = auto()


@dataclass(frozen=True)
class Answer:
    outcome: Outcome
    problem: str = ""
    """For the player, in our words alone: the service's might quote the address."""
    wait: int = 0


def is_known(endpoint: str) -> bool:
    found = _ADDRESS.fullmatch(endpoint)
    return bool(found and (_KNOWN.fullmatch(found["origin"]) or found["origin"] in settings.PUSH_ORIGINS))


@cache
def _client() -> httpx.Client:
    return httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=False, trust_env=False)


def send(subscription: Subscription, payload: bytes) -> Answer:
    """Not with pywebpush's own sending, which would follow a redirect to anywhere."""
    from sessions.notifications import keys

    if not is_known(subscription.endpoint):
        return Answer(Outcome.GONE)
    headers = {
        "Authorization": keys.authorization(subscription),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEPT_SECONDS),
        # It replaces any that the service still holds for this seat.
        "Topic": salted_hmac("web push", subscription.seat_id, algorithm="sha256").hexdigest()[:32],
        "Urgency": "high",  # Otherwise a dozing Android phone puts it off.
    }
    if urlsplit(subscription.endpoint).netloc.endswith(".notify.windows.com"):
        headers |= {"X-WNS-Type": "wns/raw", "X-WNS-Cache-Policy": "cache"}
    body = keys.encrypted(subscription, payload)
    try:
        return _understood(_client().post(subscription.endpoint, content=body, headers=headers))
    except httpx.HTTPError:  # If it did arrive, its repeat only takes its place.
        return Answer(Outcome.LATER, "Your browser's push service can't be reached.")


def _understood(response: httpx.Response) -> Answer:
    status = response.status_code
    if response.is_success:
        return Answer(Outcome.SENT)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Answer(Outcome.GONE)
    if status == HTTPStatus.TOO_MANY_REQUESTS or response.is_server_error:
        wait = _seconds(response.headers.get("Retry-After", ""))
        return Answer(Outcome.LATER, f"Your browser's push service is busy ({status}).", wait)
    return Answer(Outcome.REFUSED, f"Your browser's push service refused the last one ({status}).")


def _seconds(retry_after: str) -> int:
    """It is a number of seconds, or a date."""
    if re.fullmatch(r"[0-9]{1,9}", retry_after):
        return min(int(retry_after), KEPT_SECONDS)
    return min((parse_http_date_safe(retry_after) or 0) - int(time.time()), KEPT_SECONDS)
