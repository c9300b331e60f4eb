"""What a session was about: the props that its reader was shown, and has not had taken back."""

from collections import defaultdict
from dataclasses import dataclass, field

from sessions.chronicle.known import SHOWINGS, KnownLibrary, prop_of
from sessions.journal.feed import EntryView
from sessions.journal.spans import Span
from sessions.library import shown
from sessions.library.circles import GMS, Circle
from sessions.models import Prop

MOST_IN_A_PART = 50
_FINDS = (Prop.Kind.CLUE, Prop.Kind.ITEM, Prop.Kind.HANDOUT)


@dataclass(frozen=True)
class Mention:
    prop: str
    kind: str
    title: str
    summary: str
    image: str | None
    secret: bool
    """Not all of the table knows it."""
    finder: str | None = None
    holder: str | None = None
    """These two are characters' names."""
    segments: int = 0
    filled: int = 0

    @property
    def remark(self) -> str:
        remarks = [
            self.finder and f"found by {self.finder}",
            self.holder and f"given to {self.holder}",
            self.segments and f"{self.filled} of {self.segments}",
            self.secret and "not known to all",
        ]
        return ", ".join(str(each) for each in remarks if each)

    def __str__(self) -> str:
        return f"{self.title} ({self.remark})" if self.remark else self.title


@dataclass(frozen=True)
class Story:
    went: list[Mention] = field(default_factory=list)
    met: list[Mention] = field(default_factory=list)
    found: list[Mention] = field(default_factory=list)
    achieved: list[Mention] = field(default_factory=list)
    still_open: list[Mention] = field(default_factory=list)
    """Objectives and clocks, as they stood when it ended."""

    @property
    def parts(self) -> dict[str, list[Mention]]:
        parts = {
            "Where they went": self.went,
            "Whom they met": self.met,
            "What they found": self.found,
            "What they achieved": self.achieved,
            "Still open": self.still_open,
        }
        return {heading: mentions for heading, mentions in parts.items() if mentions}


class _Thread:
    """What a reader had seen of one prop by the end of a session."""

    def __init__(self) -> None:
        self.latest: dict[str, EntryView] = {}
        self.during: dict[str, EntryView] = {}
        """Both by kind of entry."""
        self.laid = False
        self.clock = (0, 0)

    def follow(self, entry: EntryView, *, during: bool) -> None:
        self.latest[entry.kind] = entry
        if during and (entry.kind != "prop.reveal" or not self.fact("prop.reveal", "finder_name")):
            self.during[entry.kind] = entry
        if entry.kind in ("prop.reveal", "prop.put_away", "prop.hide"):
            self.laid = entry.kind == "prop.reveal"
        match entry.facts:
            case {"segments": int(segments), "filled": int(filled)}:
                self.clock = segments, filled

    def fact(self, kind: str, name: str) -> str | None:
        value = self.during[kind].facts.get(name) if kind in self.during else None
        return str(value) if value else None


def story_of(library: KnownLibrary, span: Span) -> Story:
    threads: defaultdict[str, _Thread] = defaultdict(_Thread)
    closed: dict[str, bool] = {}
    settled_later, in_order = set[str](), dict[str, None]()
    for position, entry in library.history:
        key = prop_of(entry)
        if position > span.last:
            settled_later |= {key} if entry.kind == "prop.complete" else set()
        elif entry.kind.startswith("case."):
            closed[str(entry.facts.get("case"))] = entry.kind == "case.close"
        elif key in library.titles:
            threads[key].follow(entry, during=position in span)
            if position in span and entry.kind in SHOWINGS:
                in_order[key] = None
    lasting = [key for key in threads if library.titles[key][0] in (Prop.Kind.OBJECTIVE, Prop.Kind.CLOCK)]
    briefings = {case.briefing for case in shown.cases(library.viewer)} if in_order else set()

    def part_for(prop: Prop, thread: _Thread) -> list[Mention] | None:
        in_play = "prop.reveal" in thread.latest and not closed.get(prop.case_id or "")
        if prop.kind == Prop.Kind.OBJECTIVE:
            if thread.fact("prop.complete", "done"):
                return story.achieved
            settled = thread.latest.get("prop.complete")
            done = settled.facts.get("done") if settled else prop.done and prop.id not in settled_later
            return story.still_open if in_play and not done else None
        if prop.kind == Prop.Kind.CLOCK:
            segments, filled = thread.clock
            return story.still_open if in_play and thread.laid and filled < segments else None
        if prop.kind in _FINDS:
            return None if prop.id in briefings else story.found
        if prop.kind == Prop.Kind.CARD:
            return None if library.game.thing_on_card(prop.details) else story.met
        return story.went if prop.kind == Prop.Kind.SCENE else None

    story = Story()
    for prop in library.props(dict.fromkeys([*in_order, *lasting])):
        part = part_for(prop, threads[prop.id])
        if part is not None and len(part) < MOST_IN_A_PART and Circle.of(prop) != GMS:
            part.append(_mention(library, prop, threads[prop.id]))
    return story


def _mention(library: KnownLibrary, prop: Prop, thread: _Thread) -> Mention:
    picture = prop.image_id and library.picture(prop, prop.image_id)
    segments, filled = thread.clock if prop.kind == Prop.Kind.CLOCK else (0, 0)
    return Mention(
        prop=prop.id,
        kind=prop.kind,
        title=prop.title,
        summary=shown.summary_of(prop.text),
        image=picture.id if picture else None,
        secret=not Circle.of(prop).everyone,
        finder=thread.fact("prop.reveal", "finder_name"),
        holder=thread.fact("prop.give", "holder_name"),
        segments=segments,
        filled=filled,
    )
