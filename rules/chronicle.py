"""What a game makes of its own log. It reads entries' facts alone, so each reader's story holds only their own."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol


class Told(Protocol):
    """An entry that the reader may see. Those of the table and of other games come mixed in."""

    @property
    def id(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def facts(self) -> Mapping[str, Any]: ...
    @property
    def character(self) -> str: ...


@dataclass(frozen=True)
class Highlight:
    """A turning point."""

    entry: str
    title: str
    text: str
    icon: str = "sparkles"
    tone: Literal["good", "bad", "figure"] = "figure"


@dataclass(frozen=True)
class Gain:
    character: str
    what: str
    amount: int | None = None
    """Amounts of one thing are added up. With none, `what` stands alone: `Athletics Talent`."""
    name: str = ""
    """The character's at the time, if the entry has it."""


@dataclass(frozen=True)
class RollLine:
    purpose: str
    outcome: str = ""
    columns: Mapping[str, object] = field(default_factory=dict)
    """By their headings in `Chronicler.roll_columns`."""


class Chronicler:
    """As it stands, this serves a game that supplies nothing. Entries come oldest first, and none is undone."""

    chapter_noun = "Chapter"
    opens_chapter: str | None = None
    """The kind of entry, with a `title` among its facts, that begins a chapter."""
    closes_chapter: str | None = None
    """With none, a chapter lasts until the next one, or to the end of its session."""
    roll_columns: Sequence[str] = ()

    def highlights(self, entries: Sequence[Told]) -> Iterable[Highlight]:
        return ()

    def gains(self, entries: Sequence[Told]) -> Iterable[Gain]:
        return ()

    def chart(self, entries: Sequence[Told]) -> object | None:
        """For `chronicle/chart.html`: a chapter that has an end or, failing any, a session."""
        return None

    def moment(self, entries: Sequence[Told]) -> object | None:
        """For `chronicle/moment.html`: the centrepiece as it stood after the last of these."""
        return None

    def traces(self, entries: Sequence[Told]) -> Iterable[Sequence[int]]:
        """The lines on the picture that a chat shows beside a shared link."""
        return [
            [each.facts["total"] for each in entries if each.facts.get("faces") and "total" in each.facts]
        ]

    def roll(self, entry: Told) -> RollLine | None:
        """An entry of this game, undone or not, as a row among the rolls."""
        return RollLine(entry.kind.rpartition(".")[2].replace("_", " ")) if entry.facts.get("faces") else None

    def is_result(self, entry: Told) -> bool:
        """Whether this entry of the game lands on the stage, and shows on a display and a stream's overlay."""
        return self.roll(entry) is not None

    def drama(self, entry: Told) -> Highlight | None:
        """For a rare result: its title is called out on the stage as it lands, in its tone."""
        return None
