"""Sending a file that is never whole in memory."""

from collections.abc import AsyncIterator, Iterable, Iterator
from typing import cast

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

_CHUNK = 64 * 1024


def in_chunks(pieces: Iterable[bytes]) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece
        if len(chunk) >= _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


class Download(StreamingHttpResponse):
    def __init__(self, pieces: Iterable[bytes], content_type: str, title: str, ending: str) -> None:
        super().__init__(in_chunks(pieces), content_type=content_type)
        name = (slugify(title, allow_unicode=True) or "untitled") + ending
        self["Content-Disposition"] = str(content_disposition_header(as_attachment=True, filename=name))
        self["Cache-Control"] = "private, no-store"

    async def __aiter__(self) -> AsyncIterator[bytes]:
        # Django would read a plain iterator to its end first, and would gzip an async one as many files.
        chunks = cast(Iterator[bytes], self.streaming_content)
        while (chunk := await sync_to_async(lambda: next(chunks, None))()) is not None:
            yield chunk
