"""One read of a table, shared by all of its readers, and what is worth keeping from one read to the next."""

from functools import cached_property
from typing import Any

from sessions.audiences import Viewer
from sessions.entry_html import render_entry
from sessions.feed import EntryView, News
from sessions.kept_table import KeptTable
from sessions.live import presence
from sessions.models import Role, Seat
from sessions.panels import Panels, drawn_at
from sessions.props.layout import layout_at
from sessions.table import Table, campaign_with


class Moment:
    def __init__(self, table: Table, seat_ids: frozenset[str], here: frozenset[str], drawn: Any) -> None:
        self.table = table
        self.seat_ids = seat_ids
        self.stamp = (table.campaign.revision, here)
        """The same for as long as there is nothing new for anyone."""
        self.panels = Panels(table, here)
        self._news: dict[int, News] = {}
        self._entries: dict[str, dict[str, str]] = {}

    def news(self, after: int) -> News:
        if after not in self._news:
            self._news[after] = News(self.table.campaign.id, after)
        return self._news[after]

    def drawn(self, entry: EntryView) -> dict[str, str]:
        if entry.id not in self._entries:
            self._entries[entry.id] = {"id": entry.id, "html": render_entry(entry)}
        return self._entries[entry.id]

    def is_one_of_the_crowd(self, seat_id: str, position: int) -> bool:
        """Whether this is a spectator with nothing to see that every other spectator doesn't."""
        if seat_id in self.table.players or seat_id not in self.table.spectator_ids:
            return False
        news = self.news(position)
        return not (news.more or seat_id in news.readers or seat_id in self._shown_props)

    @cached_property
    def _shown_props(self) -> set[str]:
        return layout_at(self.table.campaign.id, self.table.campaign.props_revision).singled_out

    @cached_property
    def any_spectator(self) -> Seat:
        public = Viewer.of_the_public(self.table.campaign.id)
        return Seat(id=public.seat_id, campaign_id=public.campaign_id, role=Role.SPECTATOR)


class Watch:
    def __init__(self, campaign_id: str) -> None:
        self._campaign_id = campaign_id
        self.kept = KeptTable()
        self._drawn = drawn_at(campaign_id)
        self._revision: int | None = None
        self._seat_ids: frozenset[str] = frozenset()
        self._here: frozenset[str] | None = None

    def look_round(self) -> None:
        """Someone may have come or gone."""
        self._here = None

    def now(self) -> Moment | None:
        """None once the campaign is deleted."""
        campaign = campaign_with(self._campaign_id)
        if campaign is None:
            return None
        table = self.kept.take(campaign, as_of=campaign.revision)
        self.kept.keep(table)
        if campaign.revision != self._revision:
            self._revision, self._seat_ids = campaign.revision, table.spectator_ids.union(table.players)
        if self._here is None:
            self._here = presence.here(self._seat_ids)
        return Moment(table, self._seat_ids, self._here, self._drawn)
