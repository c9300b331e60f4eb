"""Who is here: a mark in the cache, which sockets and polls keep fresh."""

from collections.abc import Iterable

from django.core.cache import cache

from sessions.live.bell import Ring, ring

_LASTS_SECONDS = 30


def _key(seat_id: str) -> str:
    return f"here:{seat_id}"


def here(seat_ids: Iterable[str]) -> frozenset[str]:
    seats = {_key(seat_id): seat_id for seat_id in seat_ids}
    return frozenset(seats[key] for key in cache.get_many(seats))


def arrive(campaign_id: str, *seat_ids: str) -> None:
    were_here = here(seat_ids)
    cache.set_many(dict.fromkeys(map(_key, seat_ids), True), _LASTS_SECONDS)
    if not were_here.issuperset(seat_ids):
        ring(Ring.ARRIVAL, campaign_id)


def leave(campaign_id: str, seat_id: str) -> None:
    """The seat may have a socket on another worker still, which answers the roll call."""
    cache.delete(_key(seat_id))
    ring(Ring.ROLL_CALL, campaign_id)
