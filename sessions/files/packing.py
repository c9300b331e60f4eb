"""Writing a file as JSON, a piece at a time."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from pydantic_core import to_json

from characters.plumbing import heavy
from characters.plumbing.download import Download, in_chunks

LIGHT_ROWS = 500


def has_many(rows: QuerySet[Any]) -> bool:
    return rows[LIGHT_ROWS:].exists()


def _pieces(document: Mapping[str, Any]) -> Iterator[bytes]:
    """A part that is a `partial` is called when its turn comes, and becomes a list with an item on each line."""
    for n, (name, value) in enumerate(document.items()):
        yield (b",\n" if n else b"{") + to_json(name) + b":"
        if isinstance(value, partial):
            yield b"["
            yield from ((b",\n" if place else b"\n") + to_json(item) for place, item in enumerate(value()))
            yield b"\n]"
        else:
            yield to_json(value)
    yield b"}\n"


def _chunks(document: Mapping[str, Any]) -> Iterator[bytes]:
    return in_chunks(_pieces(document))


def pack(document: Mapping[str, Any], title: str, owner: str, *, long: bool) -> Download:
    """A `long` one is a heavy job of its `owner`'s."""
    job = partial(_chunks, document)
    chunks = heavy.stream(job, owner, megabytes=heavy.MEGABYTES // 2) if long else job()
    return Download(chunks, "application/json", title, f"-{timezone.now():%Y-%m-%d}.pulsetable.json")
