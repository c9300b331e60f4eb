"""Reading the host's settings from environment variables. A bad one is refused by name."""

import os
import re
import secrets
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_ON, _OFF = ("on", "open", "true", "yes", "1"), ("off", "closed", "false", "no", "0")
_DEFAULT_PORTS = {"http": 80, "https": 443}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def choice(name: str, default: str, *others: str) -> str:
    value = text(name, default).lower()
    if value not in (default, *others):
        raise ImproperlyConfigured(f"{name} must be one of: {', '.join([default, *others])}.")
    return value


def switch(name: str, default: bool) -> bool:
    value = text(name, str(default)).lower()
    if value not in _ON + _OFF:
        raise ImproperlyConfigured(f"{name} must be on or off.")
    return value in _ON


def origins(name: str) -> list[str]:
    given = [each.lower().removesuffix("/") for each in items(name)]
    if not all(re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", each) for each in given):
        raise ImproperlyConfigured(
            f"{name} must look like https://chat.example.org, with commas between several."
        )
    return given


@dataclass(frozen=True)
class PublicUrl:
    scheme: str
    host: str
    netloc: str
    """As a browser writes it: with no default port."""
    path: str
    """With no slash at its end."""

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.netloc}"


def public_url() -> PublicUrl | None:
    if not (given := text("PULSETABLE_PUBLIC_URL")):
        return None
    fault = ImproperlyConfigured("PULSETABLE_PUBLIC_URL must look like https://example.org/table.")
    try:
        url = urlsplit(given)
        port, host = url.port, (url.hostname or "").encode("idna").decode()
    except ValueError:
        raise fault from None
    plain_path = url.path.isascii() and not set(url.path) & set("% ;")
    if url.scheme not in _DEFAULT_PORTS or not (host and plain_path) or url.query or url.fragment:
        raise fault
    host = f"[{host}]" if ":" in host else host
    netloc = host if port in (None, _DEFAULT_PORTS[url.scheme]) else f"{host}:{port}"
    return PublicUrl(url.scheme, host, netloc, url.path.rstrip("/"))


def database(data_dir: Path) -> dict[str, Any]:
    if not (url := text("DATABASE_URL")):
        return {
            "ENGINE": "config.sqlite",
            "NAME": data_dir / "pulsetable.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A roll that anyone saw must survive a power cut, and writers must queue rather than fail.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
                "PRAGMA secure_delete=ON",  # Deleted words must not linger in free pages.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/database.")
    _need_extra("DATABASE_URL", "postgres", "psycopg_pool")
    parsed = environ.Env.db_url_config(url)
    # Left to itself, the pool's wait between tries to reconnect doubles for five minutes.
    pool = {"min_size": 2, "max_size": 10, "timeout": 5, "reconnect_timeout": 2}
    name = f"pulsetable {secrets.token_hex(4)}"  # tells this process's connections from a server's
    options = {"connect_timeout": 5, **parsed.get("OPTIONS", {}), "application_name": name}
    return {**parsed, "CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True, "OPTIONS": {**options, "pool": pool}}


def redis_url() -> str:
    if url := text("REDIS_URL"):
        if not url.startswith(("redis://", "rediss://", "unix://")):
            raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.")
        _need_extra("REDIS_URL", "redis", "channels_redis")
    return url


def _need_extra(setting: str, extra: str, module: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(
            f'{setting} needs the {extra} extra. Install Pulsetable again with it. In a clone: pip install ".[{extra}]"'
        )
