"""Whom an entry calls on, and why. It calls only on those who may read it, and only until they have seen it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.models import Entry, Seat

MOST_SHOWN = 50


class Reason(StrEnum):
    WHISPER = "whisper"
    MENTION = "mention"
    REPLY = "reply"
    HANDOUT = "handout"
    SPOTLIGHT = "spotlight"
    HAND = "hand"
    TURN = "turn"
    """The game's `waiting_on` has something new for them: a request, a pending step, something to rule on."""


class Call(NamedTuple):
    entry: str
    reason: Reason


def call_on(entry: Entry, seats: Iterable[Seat], reason: Reason) -> None:
    """Before the entry is saved. Nobody is called by their own entry, and the first reason given stands."""
    called = {
        seat.id: reason.value
        for seat in seats
        if seat.id != entry.seat_id and Viewer.at(seat).may_read(entry.readers)
    }
    entry.calls = called | (entry.calls or {}) or None


def called_by(entry: Entry) -> dict[str, Reason]:
    """By seat, those who have yet to see it."""
    return {} if entry.undone else {seat: Reason(reason) for seat, reason in (entry.calls or {}).items()}


def unseen(viewer: Viewer) -> list[Call]:
    """The latest, oldest first."""
    rows = _calling_on(viewer).filter(undone=False).order_by("-position").values_list("id", "calls")
    return [Call(entry, Reason(calls[viewer.seat_id])) for entry, calls in rows[:MOST_SHOWN] if calls][::-1]


def mark_seen(viewer: Viewer, entry_ids: Iterable[str]) -> None:
    """Others are told nothing: there are no read receipts."""
    with transaction.atomic():
        seen = _calling_on(viewer).filter(id__in=list(entry_ids)).order_by("position")
        for entry in seen.select_for_update().only("calls"):
            withdraw(entry, [viewer.seat_id])


def withdraw(entry: Entry, seat_ids: Iterable[str]) -> None:
    gone = set(seat_ids)
    entry.calls = {seat: why for seat, why in (entry.calls or {}).items() if seat not in gone} or None
    entry.save(update_fields=["calls"])


def _calling_on(viewer: Viewer) -> QuerySet[Entry]:
    # The first condition is that of a small index.
    return feed.visible(viewer).filter(calls__isnull=False, calls__has_key=viewer.seat_id)
