"""The entries that are results: a roll, or what a game without dice has in its place."""

from contextlib import suppress

from django.db.models import Q

from characters.games import builders
from rules import Chronicler, Highlight
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.journal.feed import EntryView

_LOOKING_BACK = 60
_UNREADABLE = (LookupError, TypeError, ValueError, AttributeError)
"""Imported facts, or an older version's, may not be what a game expects."""


def _chronicler_of(entry: EntryView) -> Chronicler | None:
    builder = builders().get(entry.kind.rpartition(".")[0].partition(".")[0])
    return builder.game.chronicler if builder else None


def is_result(entry: EntryView) -> bool:
    with suppress(*_UNREADABLE):
        if chronicler := _chronicler_of(entry):
            return chronicler.is_result(entry)
    return bool(entry.facts.get("faces"))


def drama_of(entry: EntryView) -> Highlight | None:
    with suppress(*_UNREADABLE):
        if chronicler := _chronicler_of(entry):
            return chronicler.drama(entry)
    return None


def latest(viewer: Viewer, most: int) -> list[EntryView]:
    """Newest first."""
    entries = feed.select(viewer, ~Q(kind="say"), most=_LOOKING_BACK, backwards=True)
    return [entry for _, entry in entries if entry.stands and is_result(entry)][:most]
