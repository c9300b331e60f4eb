"""The owner of one table in one process. It holds the table, takes commands in order, and draws what they change.

It is for one thread, and knows nothing of sockets. A poll makes one for a single read.
"""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, NamedTuple

from pydantic_core import to_json

from sessions.commands import statements
from sessions.commands.submit import commit
from sessions.commands.table import Table
from sessions.journal.audiences import Viewer
from sessions.journal.feed import News
from sessions.live import presence
from sessions.live.readers import Drawing, Holding, Reader
from sessions.models import Campaign, Command
from sessions.table_page.panels import Panels


class _Update(NamedTuple):
    frame: str | None
    position: int
    behind: bool
    holds: Holding


class LiveTable:
    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id
        self._table: Table | None = None
        self._head: statements.Head | None = None
        """Where the database stood when it was last heard from. The table is never older than this."""
        self._in_hand: News | None = None
        self._panels: Panels | None = None
        self._here: frozenset[str] | None = None
        self._redraw = True

    def submit(self, campaign_id: str, seat_id: str, fields: Mapping[str, Any]) -> Command:
        # The table is taken out to be used, so a command that fails halfway leaves none behind.
        known, self._table, head = self._table, None, self._head
        done = commit(campaign_id, seat_id, fields, known)
        self._table, self._redraw = done.table, True
        if head and done.table and done.follows == head.revision:
            self._in_hand = News.just_committed(campaign_id, head.end, done.entries)
            self._head = statements.Head(done.table.campaign.revision, self._in_hand.end)
        return done.command

    def recount_who_is_here(self) -> None:
        self._here, self._redraw = None, True

    def frames_for(self, readers: Iterable[Reader]) -> tuple[dict[Reader, str], list[Reader]]:
        """The next frame of each reader that has one, and the readers whose seats or links are gone."""
        in_hand, self._in_hand = self._in_hand, None
        if not in_hand:
            self._catch_up()
        if not (self._table and self._head):
            return {}, list(readers)
        delivery = _Delivery(self._table, self._head.end, in_hand, Drawing(self._current_panels))
        frames, unseated = {}, []
        for reader in readers:
            if reader.has_a_place_at(self._table):
                frame, reader.position, reader.behind, reader.holds = delivery.update_for(reader)
                if frame:
                    frames[reader] = frame
            else:
                unseated.append(reader)
        return frames, unseated

    def _catch_up(self) -> None:
        # The head first: no entry is then judged by seats that are older than it.
        head = self._head = statements.head_of(self.campaign_id)
        if not (head and self._table and self._table.campaign.revision == head.revision):
            campaign = Campaign.objects.filter(pk=self.campaign_id).first()
            self._table, self._redraw = Table(campaign) if campaign else None, True

    def _current_panels(self) -> Panels:
        assert self._table
        if self._here is None:
            self._here = presence.here([*self._table.players, *self._table.spectator_ids])
        if self._redraw or self._panels is None:
            self._panels, self._redraw = Panels(self._table, self._here, self._panels), False
        return self._panels


class _Delivery:
    """One round of frames. The journal is read once from each position, unless the news is in hand."""

    def __init__(self, table: Table, end: int, in_hand: News | None, drawing: Drawing) -> None:
        self._table, self._end, self._drawing = table, end, drawing
        self._news = {in_hand.after: in_hand} if in_hand else {}
        self._for_the_crowd: dict[Hashable, _Update] = {}

    def update_for(self, reader: Reader) -> _Update:
        campaign_id = self._table.campaign.id
        if seat := self._table.players.get(reader.seat_id):
            return self._update(reader, Viewer.at(seat))
        if self._is_singled_out(reader):
            return self._update(reader, Viewer(campaign_id, reader.seat_id, is_gm=False))
        alike = (type(reader), reader.position, *reader.holds.values())
        if alike not in self._for_the_crowd:
            self._for_the_crowd[alike] = self._update(reader, Viewer.of_the_public(campaign_id))
        return self._for_the_crowd[alike]

    def _is_singled_out(self, spectator: Reader) -> bool:
        """Whether there may be something for it to see that every other spectator doesn't."""
        news, seat_id = self._news_after(spectator.position), spectator.seat_id
        return news.more or seat_id in news.readers or seat_id in self._drawing.panels().layout.singled_out

    def _news_after(self, position: int) -> News:
        if position not in self._news:
            self._news[position] = News.read(self._table.campaign.id, position, self._end)
        return self._news[position]

    def _update(self, reader: Reader, viewer: Viewer) -> _Update:
        news = self._news_after(reader.position)
        # A whole batch may be other people's secrets, and a poll's cursor could never get past those.
        while news.more and not news.seen_by(viewer):
            news = self._news_after(news.end)
        frame, holds = reader.frame(viewer, news, self._drawing)
        # One dash would double the string's size, and slow its encoding for every socket.
        return _Update(
            to_json(frame, ensure_ascii=True).decode() if frame else None, news.end, news.more, holds
        )
