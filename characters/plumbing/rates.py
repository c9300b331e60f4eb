"""How often one seat, person or address may do a thing. `docs/limits.md` lists them all."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from rules import Refusal

logger = logging.getLogger(__name__)

LONGEST_WAIT_SECONDS = 5
_DEPOSIT_MS = 500


class TooFast(Refusal):
    pass


@dataclass(frozen=True)
class Rate:
    what: str
    most: int
    seconds: int

    def count(self, who: str) -> None:
        if not settings.RATE_LIMITS:
            return
        window, elapsed = divmod(int(time.time()), self.seconds)
        key = f"rate:{self.what}:{who}:{window}".replace(" ", "-")
        count = _add(key, 1, self.seconds)
        if count == self.most + 1:
            logger.info("%s went over the limit on %s", who, self.what)
        if count > self.most:
            raise TooFast(
                f"That is more than {self.most} {self.what} in {self.seconds} seconds. "
                f"Try again in {self.seconds - elapsed} s."
            )

    def count_address(self, request: HttpRequest) -> None:
        self.count(network_of(request.META.get("REMOTE_ADDR", "")))


@dataclass(frozen=True)
class Budget:
    """A rate for requests whose cost varies: it counts the processor's time."""

    what: str
    milliseconds: int
    seconds: int

    @contextmanager
    def spending(self, who: str) -> Iterator[None]:
        """A deposit is taken first, so that requests sent all at once can't all find it unspent."""
        if not settings.RATE_LIMITS:
            yield
            return
        window, elapsed = divmod(int(time.time()), self.seconds)
        key, began = f"budget:{self.what}:{who}:{window}".replace(" ", "-"), time.thread_time()
        try:
            if _add(key, _DEPOSIT_MS, self.seconds) - _DEPOSIT_MS >= self.milliseconds:
                raise TooFast(
                    f"That is too many {self.what} at once. Try again in {self.seconds - elapsed} s."
                )
            yield
        finally:
            _add(key, round(1000 * (time.thread_time() - began)) - _DEPOSIT_MS, self.seconds)


def _add(key: str, amount: int, seconds: int) -> int:
    try:
        return cache.incr(key, amount)
    except ValueError:
        return amount if cache.add(key, amount, 2 * seconds) else cache.incr(key, amount)


def network_of(address: str) -> str:
    """One IPv6 household has a whole /64 to choose its addresses from."""
    try:
        ipv6 = IPv6Address(address)
    except ValueError:
        return address
    return str(ipv6.ipv4_mapped or IPv6Network((int(ipv6), 64), strict=False))


@dataclass
class Pace:
    """Makes a flood wait, in each worker. Even a refusal costs time that other tables need."""

    what: str
    per_second: int
    burst: int
    _paid_until: dict[int, float] = field(default_factory=dict)
    _swept_at: float = 0

    def knows(self, who: str) -> bool:
        return hash(who) in self._paid_until

    async def wait(self, who: str) -> None:
        if not settings.RATE_LIMITS:
            return
        now = time.monotonic()
        if now - self._swept_at > 10:
            self._paid_until = {key: until for key, until in self._paid_until.items() if until > now}
            self._swept_at = now
        until = max(self._paid_until.get(hash(who), now), now) + 1 / self.per_second
        delay = until - now - self.burst / self.per_second
        if delay > LONGEST_WAIT_SECONDS:
            await asyncio.sleep(1)
            raise TooFast(f"That is far more than {self.per_second} {self.what} a second. Slow down.")
        self._paid_until[hash(who)] = until
        if delay > 0:
            await asyncio.sleep(delay)


COMMANDS = Rate("commands", 100, 10)
NEW_GUESTS = Rate("new guests", 120, 60)
CREATIONS = Rate("new campaigns, seats and characters", 60, 60)
PRACTICE_TABLES = Rate("practice tables", 20, 60)
LOG_INS = Rate("log-ins", 30, 60)
ACCOUNT_CHANGES = Rate("changes of name or password", 10, 60)
KNOCKS = Rate("knocks", 20, 300)

RULE_PREVIEWS = Budget("previews of the rules", 1500, 10)
RULE_PAGES = Budget("openings and saves of the rules", 1500, 10)

REQUESTS = Pace("requests", per_second=25, burst=250)
MESSAGES = Pace("messages", per_second=25, burst=250)
