"""Those who follow a table, and the frame that brings each up to date."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from characters.plumbing.fragments import Fragment
from sessions.commands import proofs
from sessions.commands.table import Table
from sessions.journal.audiences import Viewer
from sessions.journal.calls import Reason
from sessions.journal.feed import EntryView, News
from sessions.journal.quotes import quoting
from sessions.models import Role
from sessions.table_page import attention, results
from sessions.table_page.display import display_panels
from sessions.table_page.entry_html import render_entry
from sessions.table_page.panels import Panels

Holding = Mapping[str, Fragment | str]
"""A page's panels by name: each as it was last sent or, until then, only the digest that the page gave."""


class Drawing:
    """What the frames of one delivery are made of. Each entry and each change is worked out once for them all."""

    def __init__(self, panels: Callable[[], Panels]) -> None:
        self.panels = cache(panels)
        self.change = cache(_change)
        self._entries: dict[tuple[str, type], dict[str, str]] = {}

    def of(self, entries: list[EntryView]) -> list[dict[str, str]]:
        return list(map(self._drawn, entries))

    def _drawn(self, entry: EntryView) -> dict[str, str]:
        key = entry.id, type(entry)  # A reply is drawn with its quote, or without.
        if key not in self._entries:
            self._entries[key] = {"id": entry.id, "html": render_entry(entry)}
        return self._entries[key]


@dataclass(eq=False, slots=True)
class Reader(ABC):
    seat_id: str
    position: int
    holds: Holding = field(default_factory=dict)
    acting_for: str | None = None
    behind: bool = False
    """The last frame left entries for the next."""

    def has_a_place_at(self, table: Table) -> bool:
        return self.seat_id in table.players or self.seat_id in table.spectator_ids

    @abstractmethod
    def frame(self, viewer: Viewer, news: News, drawing: Drawing) -> tuple[dict[str, Any] | None, Holding]:
        """With what it will then hold. No frame if nothing has changed for it: a secret sends others none."""


class ProgramReader(Reader):
    def frame(self, viewer: Viewer, news: News, drawing: Drawing) -> tuple[dict[str, Any] | None, Holding]:
        entries = news.seen_by(viewer)
        return {"entries": entries} if entries else None, {}


class PageReader(Reader):
    def frame(self, viewer: Viewer, news: News, drawing: Drawing) -> tuple[dict[str, Any] | None, Holding]:
        panels, entries = drawing.panels(), news.seen_by(viewer)
        shown = panels.seen_by(viewer, self.acting_for)
        changed = self._changes(shown, drawing)
        if not (entries or changed):
            return None, shown
        players, originals = panels.table.players, news.originals_for(viewer)
        frame: dict[str, Any] = {
            "role": players[viewer.seat_id].role if viewer.seat_id in players else Role.SPECTATOR,
            "entries": drawing.of(quoting(entries, originals)),
            "amended": drawing.of(quoting(news.amended_for(viewer), originals)),
            "panels": changed,
        }
        if calls := news.calls_on(viewer):
            frame["calls"] = {entry.id: attention.as_shown(entry, Reason(why)) for entry, why in calls}
        # Someone may have joined. A page that is still catching up will meet their rolls first.
        if "html" in changed.get("party", ()) and not news.more:
            frame["commitments"] = proofs.commitments(viewer, players.values())
        return frame | self._whether_missed(entries), shown

    def _changes(self, shown: Mapping[str, Fragment], drawing: Drawing) -> dict[str, Any]:
        return {
            name: change
            for name, panel in shown.items()
            if (change := drawing.change(self.holds.get(name), panel))
        }

    def _whether_missed(self, entries: list[EntryView]) -> dict[str, bool]:
        """What happened before the page was listening is no event when it arrives."""
        catching_up = self.behind or not isinstance(self.holds.get("stage"), Fragment)
        return {"missed": True} if entries and catching_up else {}


class DisplayReader(PageReader):
    """It has its link's id in place of a seat's, which opens nothing that the public can't see."""

    def has_a_place_at(self, table: Table) -> bool:
        return table.display is not None and table.display.id == self.seat_id

    def frame(self, viewer: Viewer, news: News, drawing: Drawing) -> tuple[dict[str, Any] | None, Holding]:
        panels, entries = drawing.panels(), news.seen_by(viewer)
        assert panels.table.display
        shown = display_panels(panels, panels.table.display, self.holds)
        changed = self._changes(shown, drawing)
        if not (entries or changed):
            return None, shown
        frame: dict[str, Any] = {
            "entries": drawing.of(list(filter(results.is_result, entries))),
            "amended": drawing.of(list(filter(results.is_result, news.amended_for(viewer)))),
            "panels": changed,
        }
        if entries:
            frame["cursor"] = entries[-1].id
        return frame | self._whether_missed(entries), shown


def _change(held: Fragment | str | None, panel: Fragment) -> dict[str, Any] | None:
    """The whole panel as `html`, or some of its fragments as `parts`."""
    if held is panel or (held.digest if isinstance(held, Fragment) else held) == panel.digest:
        return None
    parts = dict(panel.changes_since(held)) if isinstance(held, Fragment) else {panel.key: panel.html}
    return {"digest": panel.digest} | ({"html": parts[panel.key]} if panel.key in parts else {"parts": parts})
