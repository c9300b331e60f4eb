"""A session or a chapter, as it stood at each moment."""

from dataclasses import dataclass

from rules.contract import AnyGame
from sessions.chronicle.chronicle import Chronicle
from sessions.journal.feed import EntryView
from sessions.journal.outline import ACCOUNT

ENTRIES_IN_SIGHT = 8


@dataclass(frozen=True)
class Centrepiece:
    game: AnyGame
    view: object

    @property
    def template(self) -> str:
        return f"games/{self.game.slug}/chronicle/moment.html"


@dataclass(frozen=True)
class ReplayStep:
    number: int
    """From 1. Only entries that the reader may see are counted, so a secret leaves no gap."""
    centrepieces: list[Centrepiece]
    entries: list[EntryView]
    """Newest first."""


class Replay:
    def __init__(self, chronicle: Chronicle, part_id: str) -> None:
        self._chroniclers = chronicle.chroniclers
        span = chronicle.part(part_id).span & chronicle.span
        self._earlier = [entry for _, entry in chronicle.lead_in(span)]
        standing, self.cut_short = chronicle.standing(span)
        self.entries = [entry for _, entry in standing if entry.kind != ACCOUNT]

    def moment(self, number: int) -> ReplayStep:
        """The nearest that there is."""
        so_far = self.entries[: max(1, number)]
        views = [(game, each.moment([*self._earlier, *so_far])) for game, each in self._chroniclers.items()]
        centrepieces = [Centrepiece(game, view) for game, view in views if view]
        return ReplayStep(len(so_far), centrepieces, so_far[::-1][:ENTRIES_IN_SIGHT])

    def turning_points(self) -> list[tuple[int, str]]:
        """Each one's moment, and what happened."""
        numbers = {entry.id: number for number, entry in enumerate(self.entries, 1)}
        highlights = (found for each in self._chroniclers.values() for found in each.highlights(self.entries))
        return sorted((numbers[each.entry], each.text) for each in highlights)
