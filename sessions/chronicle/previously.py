"""A few lines on the last evening, for whoever sits down to the next."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone

from sessions.chronicle.chronicle import Chronicle
from sessions.chronicle.pacing import apart_from_play
from sessions.chronicle.recap import recap_of
from sessions.chronicle.story import story_of
from sessions.journal.outline import LONGEST_BREAK, Session

MOST_NAMED = 3


@dataclass(frozen=True)
class Previously:
    session: Session
    lines: dict[str, str]
    """By heading."""


def last_evening(chronicle: Chronicle) -> Session | None:
    """The one before tonight's. An evening that has just been closed is still tonight's."""
    evenings = chronicle.evenings
    if not evenings:
        return None
    latest = evenings[-1]
    if not latest.is_open:
        played = Q(kind__in=("say", "roll", "session.close")) | Q(kind__startswith=chronicle.campaign.game)
        last = chronicle.select(played, latest.span, most=1, backwards=True)
        if last and timezone.now() - last[0].entry.at > LONGEST_BREAK:
            return latest
        if latest.number:
            return None
    return evenings[-2] if len(evenings) > 1 else None


def previously(chronicle: Chronicle, session: Session) -> Previously | None:
    """A table that uses no props hears of its last turning points."""
    parts = story_of(chronicle.library, session.span).parts
    lines = {heading: _a_few([str(each) for each in mentions]) for heading, mentions in parts.items()}
    if not lines and not chronicle.is_long(session.span):
        lines = apart_from_play(_turning_points, chronicle, session.id)
    return Previously(session, lines) if lines else None


def _a_few(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return " · ".join([*names[-MOST_NAMED:], *([f"and {more} more"] if more > 0 else [])])


def _turning_points(chronicle: Chronicle, session_id: str) -> dict[str, str]:
    highlights = recap_of(chronicle, chronicle.session(session_id)).highlights
    return {each.title: each.text for each in highlights[-MOST_NAMED:]}
