"""The chronicle as a file to read. A heavy job writes it a batch at a time, so memory does not grow with the log."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from characters.plumbing import heavy
from characters.plumbing.download import Download
from characters.plumbing.rates import Rate
from sessions.chronicle.chronicle import Chronicle
from sessions.chronicle.exports import html, markdown, rolls

EXPORTS = Rate("exports of the log", 12, 60)


@dataclass(frozen=True)
class Format:
    write: Callable[[Chronicle], Iterator[str]]
    content_type: str
    ending: str


FORMATS = {
    "markdown": Format(markdown.write, "text/markdown", ".md"),
    "html": Format(html.write, "text/html", ".html"),
    "rolls": Format(rolls.write, "text/csv", "-rolls.csv"),
}


def download(chronicle: Chronicle, name: str) -> Download:
    EXPORTS.count(chronicle.viewer.seat_id)
    chosen = FORMATS[name]
    work = partial(chosen.write, chronicle)
    pieces = map(str.encode, heavy.stream(work, owner=chronicle.campaign.id, megabytes=heavy.MEGABYTES // 2))
    return Download(pieces, f"{chosen.content_type}; charset=utf-8", chronicle.campaign.title, chosen.ending)
