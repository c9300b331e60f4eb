"""Bringing readers up to date. Live delivery, catching up and polling are all `read_for`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic_core import to_json

from sessions import proofs
from sessions.audiences import Viewer
from sessions.feed import EntryView, News
from sessions.live.moment import Moment, Watch
from sessions.models import Seat


@dataclass(eq=False)
class Reader(ABC):
    seat_id: str
    position: int
    behind: bool = field(default=False, init=False)
    """The last frame left entries for the next."""
    unseated: bool = field(default=False, init=False)
    last_seen: object = field(default=None, init=False)
    holds: Hashable = field(default=None, init=False)
    """What it has beside entries. Readers that hold the same and may see the same get the same frame."""

    @abstractmethod
    def frame(
        self, moment: Moment, seat: Seat, news: News, entries: list[EntryView]
    ) -> tuple[dict[str, Any] | None, Hashable]:
        """With what it will then hold. No frame if nothing has changed for it: a secret sends others none."""


@dataclass(eq=False)
class ProgramReader(Reader):
    def frame(
        self, moment: Moment, seat: Seat, news: News, entries: list[EntryView]
    ) -> tuple[dict[str, Any] | None, Hashable]:
        return {"entries": entries} if entries else None, None


class PageReader(Reader):
    holds: frozenset[tuple[str, str]]
    """The name and digest of each panel."""

    def __init__(self, seat_id: str, position: int, digests: dict[str, str], acting_for: str | None) -> None:
        super().__init__(seat_id, position)
        self.holds, self.acting_for = frozenset(digests.items()), acting_for

    def frame(
        self, moment: Moment, seat: Seat, news: News, entries: list[EntryView]
    ) -> tuple[dict[str, Any] | None, Hashable]:
        panels = moment.panels.seen_by(Viewer.at(seat), self.acting_for)
        changed = {
            name: {"html": panel.html, "digest": panel.digest}
            for name, panel in panels.items()
            if (name, panel.digest) not in self.holds
        }
        if not (entries or changed):
            return None, self.holds
        viewer = Viewer.at(seat)
        frame: dict[str, Any] = {
            "role": seat.role,
            "entries": [moment.drawn(entry) for entry in entries],
            "amended": [moment.drawn(entry) for entry in news.amended_for(viewer)],
            "panels": changed,
        }
        # Someone may have joined. A page that is still catching up will meet their rolls first.
        if "party" in changed and not news.more:
            frame["commitments"] = proofs.commitments(viewer, moment.table.players.values())
        return frame, frozenset((name, panel.digest) for name, panel in panels.items())


class _Update(NamedTuple):
    frame: str | None
    position: int
    behind: bool
    holds: Hashable


def read_for(watch: Watch, readers: Iterable[Reader]) -> dict[Reader, str]:
    """The next frame of each reader that has one."""
    moment, frames = watch.now(), {}
    for_the_crowd: dict[Hashable, _Update] = {}
    for reader in readers:
        if moment is None or reader.seat_id not in moment.seat_ids:
            reader.unseated = True
            continue
        if moment.stamp == reader.last_seen and not reader.behind:
            continue
        if moment.is_one_of_the_crowd(reader.seat_id, reader.position):
            alike = (type(reader), reader.position, reader.holds)
            if alike not in for_the_crowd:
                for_the_crowd[alike] = _update(reader, moment, moment.any_spectator)
            update = for_the_crowd[alike]
        elif seat := moment.table.find_seat(reader.seat_id):
            update = _update(reader, moment, seat)
        else:
            continue  # It has gone since this read began, and the next will say so.
        frame, reader.position, reader.behind, reader.holds = update
        reader.last_seen = moment.stamp
        if frame:
            frames[reader] = frame
    return frames


def _update(reader: Reader, moment: Moment, seat: Seat) -> _Update:
    news = moment.news(reader.position)
    # A whole batch may be other people's secrets, and a poll's cursor could never get past those.
    while not (entries := news.seen_by(Viewer.at(seat))) and news.more:
        news = moment.news(news.end)
    frame, holds = reader.frame(moment, seat, news, entries)
    # One dash would double the string's size, and slow its encoding for every socket.
    return _Update(to_json(frame, ensure_ascii=True).decode() if frame else None, news.end, news.more, holds)
