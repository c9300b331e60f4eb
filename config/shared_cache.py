"""The cache in Redis. While Redis is away each worker uses its own memory, so play goes on."""

import time
from collections.abc import Callable
from functools import cache
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

_RETRY_SECONDS = 2

_own_memory = LocMemCache("while-redis-is-away", {"OPTIONS": {"MAX_ENTRIES": 50_000}})


@cache
def _redis(url: str, key_prefix: str) -> RedisCache:
    """One for the process. Under ASGI Django makes a cache for each request, and each would open a connection."""
    return RedisCache(
        url, {"KEY_PREFIX": key_prefix, "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1}}
    )


def _or_own_memory(name: str) -> Callable[..., Any]:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache.retry_at:
            try:
                return getattr(self.redis, name)(*args, **kwargs)
            except RedisError:
                SharedCache.retry_at = time.monotonic() + _RETRY_SECONDS
        return getattr(_own_memory, name)(*args, **kwargs)

    return method


class SharedCache(BaseCache):
    retry_at = 0.0

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.redis = _redis(url, self.key_prefix)

    add = _or_own_memory("add")
    clear = _or_own_memory("clear")
    delete = _or_own_memory("delete")
    delete_many = _or_own_memory("delete_many")
    get = _or_own_memory("get")
    get_many = _or_own_memory("get_many")
    has_key = _or_own_memory("has_key")
    incr = _or_own_memory("incr")
    set = _or_own_memory("set")
    set_many = _or_own_memory("set_many")
    touch = _or_own_memory("touch")
