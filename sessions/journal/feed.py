"""The one place that decides which entries a viewer gets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from rules import Audience, Refusal
from sessions.journal.audiences import Viewer
from sessions.journal.search import matching
from sessions.journal.spans import WHOLE_LOG, Span
from sessions.models import Command, Entry, Seat

PAGE = 50
BATCH = 200


@dataclass(frozen=True)
class EntryView:
    id: str
    command: UUID
    kind: str
    text: str
    at: datetime
    facts: dict[str, Any]
    undone: bool
    audience: str
    seat: str
    speaker: str
    character: str
    starred: bool
    amends: UUID | None
    """The earlier command whose entries this one reports a change to."""
    whispered_to: list[str] = field(default_factory=list)
    """By name."""

    @property
    def stands(self) -> bool:
        """Whether it counts in a recap, a chart or a replay. A revealed secret counts once, as its copy."""
        return not (self.undone or self.facts.get("retracted") or self.facts.get("revealed"))

    @property
    def reply_to(self) -> str | None:
        return self.facts.get("reply_to") if self.kind == "say" else None

    @property
    def byline(self) -> str:
        """Who it is from, in plain text: `The porter (Gail)`."""
        return f"{self.facts['voice']} ({self.speaker})" if self.facts.get("voice") else self.speaker

    @property
    def after_byline(self) -> str:
        """`Ren: hello`, but `Ren waves`."""
        return "" if self.facts.get("emote") and not self.facts.get("retracted") else ":"


class Placed(NamedTuple):
    """An entry with its position, which never leaves the server."""

    position: int
    entry: EntryView


@dataclass(frozen=True)
class Page:
    entries: list[EntryView]
    """Oldest first."""
    before: str | None
    """The cursor of the page before this one."""


class UnknownCursor(Refusal):
    def __init__(self) -> None:
        super().__init__("That is not an entry of this log.")


_VIEW_COLUMNS = (
    "id", "command__key", "kind", "text", "at", "facts", "undone", "audience", "seat", "seat__name", "character_id",
    "starred", "amends",
)  # fmt: skip


def visible(viewer: Viewer) -> QuerySet[Entry]:
    return Entry.objects.filter(viewer.readable())


def within(viewer: Viewer, which: Q, span: Span) -> QuerySet[Entry]:
    # SQLite tests conditions in the order written, and `which` usually rules out more than the readers do.
    return Entry.objects.filter(which, position__range=(span.first, span.last)).filter(viewer.readable())


def _views(entries: QuerySet[Entry]) -> list[EntryView]:
    return _with_names([EntryView(*row) for row in entries.values_list(*_VIEW_COLUMNS)])


def _with_names(entries: list[EntryView]) -> list[EntryView]:
    whispers = [entry for entry in entries if entry.audience == Audience.WHISPER]
    if whispers:
        seats = Seat.objects.filter(id__in={seat for entry in whispers for seat in entry.facts["to"]})
        names = dict(seats.values_list("id", "name"))
        for entry in whispers:
            entry.whispered_to.extend(names[seat] for seat in entry.facts["to"])
    return entries


def position_of(viewer: Viewer, cursor: str) -> int:
    """A cursor is the id of an entry that the viewer has seen or, if empty, the start of the log."""
    if not cursor:
        return 0
    placing = Entry.objects.filter(campaign_id=viewer.campaign_id, id=cursor).values_list(
        "position", "readers"
    )
    for position, readers in placing if cursor.isalnum() else []:
        if viewer.may_read(readers):
            return position
    raise UnknownCursor


def end_of_log(campaign_id: str) -> int:
    return Entry.objects.filter(campaign_id=campaign_id).aggregate(end=Max("position"))["end"] or 0


def goes_on_after(campaign: OuterRef, position: OuterRef, *which: Q) -> Exists:
    """For a query of things that follow logs. Secrets count, so the answer is for the server alone."""
    return Exists(Entry.objects.filter(*which, campaign=campaign, position__gt=position))


def page(viewer: Viewer, *, before: str = "", search: str = "") -> Page:
    span = Span(last=position_of(viewer, before) - 1) if before else WHOLE_LOG
    newest = [
        each.entry for each in select(viewer, matching(viewer, search), span, most=PAGE + 1, backwards=True)
    ]
    return Page(newest[:PAGE][::-1], newest[PAGE - 1].id if len(newest) > PAGE else None)


def select(
    viewer: Viewer, which: Q, span: Span = WHOLE_LOG, *, most: int | None = None, backwards: bool = False
) -> list[Placed]:
    ordered = within(viewer, which, span).order_by("-position" if backwards else "position")
    rows = list(ordered.values_list("position", *_VIEW_COLUMNS)[:most])
    views = _with_names([EntryView(*row[1:]) for row in rows])
    return [Placed(row[0], view) for row, view in zip(rows, views, strict=True)]


def of_kinds(viewer: Viewer, kinds: Iterable[str], which: Q | None = None) -> list[Placed]:
    """For kinds that are rare. Asked for one at a time, they are found by their index."""
    found = (each for kind in kinds for each in select(viewer, Q(kind=kind, undone=False) & (which or Q())))
    return sorted(found, key=lambda each: each.position)


def batches(viewer: Viewer, which: Q, span: Span = WHOLE_LOG) -> Iterator[list[Placed]]:
    """No query stays open between batches, so a slow download holds nothing up."""
    while batch := select(viewer, which, span, most=BATCH):
        yield batch
        span = Span(batch[-1].position + 1, span.last)


def around(viewer: Viewer, entry_id: str) -> list[EntryView]:
    """An entry, with a few on either side."""
    position, entries = position_of(viewer, entry_id), visible(viewer)
    earlier = _views(entries.filter(position__lt=position).order_by("-position")[:10])
    return earlier[::-1] + _views(entries.filter(position__gte=position).order_by("position")[:11])


def of_command(viewer: Viewer, command: Command) -> list[EntryView]:
    # With the campaign in the filter too, SQLite would walk its whole log for the sake of the order.
    return _views(Entry.objects.filter(viewer.holds_a_key(), command=command).order_by("position"))


def to_amend(viewer: Viewer, entry_id: str) -> Entry:
    """The row itself, for an action to change."""
    entry = visible(viewer).filter(id=entry_id).select_related("command").first()
    if entry is None:
        raise UnknownCursor
    return entry


def count_after(viewer: Viewer, position: int, most: int) -> int:
    """Of other people's entries, apart from changes to old ones."""
    entries = visible(viewer).filter(position__gt=position, amends=None).exclude(seat=viewer.seat_id)
    return entries[:most].count()


def first_after(viewer: Viewer, position: int) -> str | None:
    entries = visible(viewer).filter(position__gt=position, amends=None).exclude(seat=viewer.seat_id)
    return entries.order_by("position").values_list("id", flat=True).first()


def campaigns_of(viewers: Iterable[Viewer], entry_ids: Iterable[str]) -> dict[str, str]:
    """The campaign of each of these entries that the viewer seated there may read."""
    seated = {viewer.campaign_id: viewer for viewer in viewers}
    entries = Entry.objects.only("id", "campaign", "readers").in_bulk(set(entry_ids), field_name="id")
    return {
        entry.id: entry.campaign_id
        for entry in entries.values()
        if entry.campaign_id in seated and seated[entry.campaign_id].may_read(entry.readers)
    }


def at_tables_without(person_id: str, entry_ids: Iterable[str]) -> set[str]:
    """Those of these entries whose campaign the person has never had a seat in."""
    entries = Entry.objects.exclude(campaign__seats__person=person_id).only("id")
    return set(entries.in_bulk(set(entry_ids), field_name="id"))


def hosts_in(entry_ids: Iterable[str]) -> dict[str, Any]:
    """For a companion's own sheet: who it was hosted by, in each of these entries that stands and says so."""
    standing = Entry.objects.filter(undone=False, facts__has_key="host").only("id", "facts")
    return {
        key: entry.facts["host"] for key, entry in standing.in_bulk(set(entry_ids), field_name="id").items()
    }


def _with_readers(entries: QuerySet[Entry]) -> QuerySet[Entry, tuple[Any, ...]]:
    return entries.order_by("position").values_list("position", "readers", "calls", *_VIEW_COLUMNS)


_as_if_read = attrgetter(
    "position",
    "readers",
    "calls",
    *("seat_id" if name == "seat" else name.replace("__", ".") for name in _VIEW_COLUMNS),
)


class _Addressed(NamedTuple):
    readers: str
    calls: dict[str, str] | None
    entry: EntryView


def _addressed(rows: list[tuple[Any, ...]]) -> list[_Addressed]:
    views = _with_names([EntryView(*row[3:]) for row in rows])
    return [_Addressed(row[1], row[2], view) for row, view in zip(rows, views, strict=True)]


class News:
    """A stretch of a campaign's journal: got once, and filtered for each viewer."""

    def __init__(self, campaign_id: str, after: int, rows: list[tuple[Any, ...]], *, more: bool) -> None:
        self._campaign_id, self._entries = campaign_id, _addressed(rows)
        self.after, self.more = after, more
        self.end: int = rows[-1][0] if rows else after

    @classmethod
    def read(cls, campaign_id: str, after: int, last: int) -> "News":
        rows = []
        if after < last:
            entries = Entry.objects.filter(campaign_id=campaign_id, position__range=(after + 1, last))
            rows = list(_with_readers(entries)[:BATCH])
        return cls(campaign_id, after, rows, more=len(rows) == BATCH)

    @classmethod
    def just_committed(cls, campaign_id: str, after: int, entries: Iterable[Entry]) -> "News":
        """The same as reading them back would give."""
        return cls(campaign_id, after, list(map(_as_if_read, entries)), more=False)

    @cached_property
    def _amended(self) -> list[_Addressed]:
        if not (keys := {entry.amends for *_, entry in self._entries if entry.amends}):
            return []
        commands = Command.objects.filter(campaign_id=self._campaign_id, key__in=keys)
        changed = Entry.objects.filter(command__in=list(commands.values_list("pk", flat=True)))
        return _addressed(list(_with_readers(changed)))

    @cached_property
    def readers(self) -> set[str]:
        """Every key that opens any of it."""
        return {key for readers, *_ in self._entries + self._amended for key in readers.split("|")}

    def seen_by(self, viewer: Viewer) -> list[EntryView]:
        return [entry for readers, _, entry in self._entries if viewer.may_read(readers)]

    def amended_for(self, viewer: Viewer) -> list[EntryView]:
        """The older entries that the viewer's news has changed, as they now stand."""
        if not self._amended:
            return []
        keys = {entry.amends for entry in self.seen_by(viewer)}
        return [
            entry for readers, _, entry in self._amended if entry.command in keys and viewer.may_read(readers)
        ]

    def calls_on(self, viewer: Viewer) -> list[tuple[EntryView, str]]:
        """The entries, new or amended, that the viewer has yet to see, each with its reason."""
        return [
            (entry, calls[viewer.seat_id])
            for readers, calls, entry in self._entries + self._amended
            if calls and viewer.seat_id in calls and viewer.may_read(readers) and not entry.undone
        ]

    def originals_for(self, viewer: Viewer) -> list[EntryView]:
        """What its replies answer."""
        return [entry for readers, _, entry in self._originals if viewer.may_read(readers)]

    @cached_property
    def _originals(self) -> list[_Addressed]:
        if not (wanted := {entry.reply_to for *_, entry in self._entries + self._amended if entry.reply_to}):
            return []
        return _addressed(
            list(_with_readers(Entry.objects.filter(campaign_id=self._campaign_id, id__in=wanted)))
        )
