"""Writing a file as JSON, a piece at a time."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils import timezone
from pydantic_core import to_json

from characters.plumbing.download import Download


def _pieces(document: Mapping[str, Any]) -> Iterator[bytes]:
    """A part that is an iterator becomes a list, with an item on each line."""
    for n, (name, value) in enumerate(document.items()):
        yield (b",\n" if n else b"{") + to_json(name) + b":"
        if isinstance(value, Iterator):
            yield b"["
            yield from ((b",\n" if place else b"\n") + to_json(item) for place, item in enumerate(value))
            yield b"\n]"
        else:
            yield to_json(value)
    yield b"}\n"


def pack(document: Mapping[str, Any], title: str) -> Download:
    return Download(
        _pieces(document), "application/json", title, f"-{timezone.now():%Y-%m-%d}.pulsetable.json"
    )
