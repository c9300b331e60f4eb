"""What can be learnt of a viewer's entries without loading them whole."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import CharField, Exists, Max, Min, OuterRef, Q, TextField
from django.db.models.functions import Cast, Length, Substr

from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.journal.spans import WHOLE_LOG, Span
from sessions.models import Entry, Seat


class Mark(NamedTuple):
    """As much of an entry as a table of contents needs. A long campaign has thousands."""

    position: int
    id: str
    command: UUID
    kind: str
    at: datetime
    title: str
    number: int | None


def marks(viewer: Viewer, kinds: Iterable[str]) -> list[Mark]:
    """The entries of these rare kinds that have not been undone."""
    columns = ("position", "id", "command__key", "kind", "at", "facts")
    found = (
        feed.within(viewer, Q(kind=kind, undone=False), WHOLE_LOG).values_list(*columns) for kind in kinds
    )
    return sorted(
        Mark(position, entry_id, command, kind, at, str(facts.get("title") or ""), facts.get("number"))
        for rows in found
        for position, entry_id, command, kind, at, facts in rows.iterator(feed.BATCH)
    )


def busy_hours(viewer: Viewer, which: Q, span: Span) -> list[tuple[int, datetime, datetime]]:
    """For each hour of the clock that has such entries: the first position, and the first and last time."""
    hour = Substr(Cast("at", CharField()), 1, len("2000-01-01 00"))  # SQLite would call Python for TruncHour.
    hours = (
        feed.within(viewer, which, span)
        .values(hour=hour)
        .annotate(first=Min("position"), began=Min("at"), ended=Max("at"))
    )
    return sorted(hours.values_list("first", "began", "ended"))


def count(viewer: Viewer, which: Q, span: Span, *, most: int) -> int:
    return feed.within(viewer, which, span)[:most].count()


def sizes(viewer: Viewer, which: Q, span: Span, *, most: int) -> list[int]:
    """How many characters each entry holds."""
    size = Length("text") + Length(Cast("facts", TextField()))
    return list(feed.within(viewer, which, span).order_by("position").values_list(size, flat=True)[:most])


def speakers(viewer: Viewer, span: Span) -> dict[str, str]:
    """The names of the seats, by id, that have an entry there."""
    spoken = Entry.objects.filter(viewer.holds_a_key(), position__range=(span.first, span.last))
    seats = Seat.objects.filter(Exists(spoken.filter(seat=OuterRef("pk"))), campaign=viewer.campaign_id)
    named = seats.order_by("name", "created_at").values_list("id", "name", "removed_at")
    return {seat: f"{name} (former seat)" if removed_at else name for seat, name, removed_at in named}


def server_rolls(viewer: Viewer) -> Iterator[tuple[list[int | str], list[int]]]:
    """The sides and faces of each roll that the server made, undone or not."""
    rolls = feed.visible(viewer).filter(facts__has_key="proof", amends=None)
    return rolls.values_list("facts__sides", "facts__faces").iterator()


def self_contained(campaign_id: str, span: Span) -> Q:
    """Not an undo, a reveal or another change to what came before the span."""
    amended = Entry.objects.filter(command__campaign=campaign_id, command__key=OuterRef("amends"))
    return Q(amends=None) | Q(Exists(amended.filter(position__gte=span.first)))
