"""How the log divides into sessions and chapters. It is drawn from what the whole table saw, so all agree on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import pairwise
from threading import Lock

from cachetools import LRUCache, cached
from django.db.models import Q

from characters.games import all_games
from rules.contract import AnyGame
from sessions.journal import feed, survey
from sessions.journal.audiences import Viewer
from sessions.journal.spans import FOREVER, Span
from sessions.journal.survey import Mark

OPEN, CLOSE, ACCOUNT = "session.open", "session.close", "session.account"
LONGEST_BREAK = timedelta(hours=8)
"""Outside a session, play that resumes after a longer silence counts as another."""
_PARTS_KEPT = 10_000
"""Sessions and chapters, of all campaigns together. Each takes under a kilobyte."""


@dataclass(frozen=True)
class Chapter:
    id: str
    game: AnyGame
    number: int
    title: str
    span: Span

    @property
    def label(self) -> str:
        return f"{self.game.chronicler.chapter_noun} {self.number}"

    def __str__(self) -> str:
        return f"{self.label}: {self.title}" if self.title else self.label


@dataclass(frozen=True)
class Session:
    id: str
    """That of the command which began it. Unlike an entry's, it survives an import."""
    number: int | None
    """None for play that no one opened a session for."""
    title: str
    began: datetime
    span: Span
    chapters: list[Chapter] = field(default_factory=list)
    is_evening: bool = True
    """False for the talk between evenings."""

    @property
    def label(self) -> str:
        label = f"Session {self.number}"
        return label if self.number and label != self.title else ""

    @property
    def heading(self) -> str:
        return f"{self.label}: {self.title}" if self.label else self.title

    @property
    def menu_label(self) -> str:
        if self.number is None:
            return f"{self.title}, {self.began.day} {self.began:%b %Y}"
        return f"{self.number}. {self.title}" if self.label else self.title

    @property
    def is_open(self) -> bool:
        return self.number is not None and self.span.last == FOREVER


def _play() -> Q:
    """Talk, dice and the games' own entries, but not seating, settings or changes to old entries."""
    return (Q(kind__in=("say", "roll")) | _of_games()) & Q(amends=None)


def _of_games() -> Q:
    return Q(*(Q(kind__startswith=f"{game.slug}.") for game in all_games()), _connector=Q.OR)


def sessions_of(campaign_id: str, games: Sequence[AnyGame] = ()) -> list[Session]:
    """Oldest first, each with the chapters of these games that were played in it."""
    public = Viewer.of_the_public(campaign_id)
    latest = feed.select(public, Q(), most=1, backwards=True)
    return _sessions_as_of(latest[0].entry.id, public, tuple(games)) if latest else []


def _size(sessions: list[Session]) -> int:
    return 1 + len(sessions) + sum(len(session.chapters) for session in sessions)


@cached(LRUCache(_PARTS_KEPT, getsizeof=_size), lock=Lock())
def _sessions_as_of(latest_entry: str, public: Viewer, games: tuple[AnyGame, ...]) -> list[Session]:
    """It may read the whole log, and every step of a replay asks. Whatever changes it also adds an entry."""
    opened = list(_opened(survey.marks(public, [OPEN, CLOSE])))
    sessions = sorted([*opened, *_unopened(public, opened)], key=lambda session: session.span.first)
    for index, (session, following) in enumerate(pairwise(sessions)):
        sessions[index] = replace(session, span=session.span & Span(last=following.span.first - 1))
    chapters = [chapter for game in games for chapter in _chapters(public, game, sessions)]
    _assign_chapters(sorted(chapters, key=lambda chapter: chapter.span.first), sessions)
    evenings = {session.id for session in sessions if _was_played(public, session)}
    if evenings:  # With none, talk and free dice are how this table plays.
        sessions = [replace(session, is_evening=session.id in evenings) for session in sessions]
    return [_titled(session, "Between sessions" if opened else "At the table") for session in sessions]


def _was_played(public: Viewer, session: Session) -> bool:
    """It was opened, or a game was played in one of its chapters."""
    return session.number is not None or any(
        survey.count(public, _of_games(), chapter.span & session.span, most=1) for chapter in session.chapters
    )


def _opened(marks: list[Mark]) -> Iterator[Session]:
    for mark, following in _each_with_the_next(marks):
        if mark.kind == OPEN:
            end = following if following and following.kind == CLOSE else None
            span = Span(mark.position, end.position if end else FOREVER)
            yield Session(str(mark.command), mark.number, (end or mark).title, mark.at, span)


def _each_with_the_next(marks: list[Mark]) -> Iterator[tuple[Mark, Mark | None]]:
    return zip(marks, [*marks[1:], None], strict=False)


def _unopened(public: Viewer, opened: list[Session]) -> Iterator[Session]:
    starts: list[int] = []
    for gap in _gaps(opened):
        hours = survey.busy_hours(public, _play(), gap)
        starts += [first for first, _, _ in hours[:1]]
        starts += [
            first for (_, _, ended), (first, began, _) in pairwise(hours) if began - ended > LONGEST_BREAK
        ]
    for position, entry in feed.select(public, Q(position__in=starts)):
        yield Session(str(entry.command), None, "", entry.at, Span(position))


def _gaps(opened: list[Session]) -> Iterator[Span]:
    firsts = [0, *(session.span.last + 1 for session in opened)]
    lasts = [*(session.span.first - 1 for session in opened), FOREVER]
    return filter(None, map(Span, firsts, lasts))


def _chapters(public: Viewer, game: AnyGame, sessions: list[Session]) -> Iterator[Chapter]:
    opens, closes = game.chronicler.opens_chapter, game.chronicler.closes_chapter
    marks = _each_with_the_next(survey.marks(public, filter(None, [opens, closes])))
    beginnings = (pair for pair in marks if pair[0].kind == opens)
    for number, (mark, following) in enumerate(beginnings, 1):
        span = Span(mark.position, following.position - (following.kind == opens) if following else FOREVER)
        if closes is None:
            span &= next((each.span for each in sessions if mark.position in each.span), span)
        yield Chapter(mark.id, game, number, mark.title, span)


def _assign_chapters(chapters: list[Chapter], sessions: list[Session]) -> None:
    """A chapter belongs to every session that it runs through."""
    waiting, running = chapters[::-1], list[Chapter]()
    for session in sessions:
        while waiting and waiting[-1].span.first <= session.span.last:
            running.append(waiting.pop())
        running = [chapter for chapter in running if chapter.span.last >= session.span.first]
        session.chapters.extend(running)


def _titled(session: Session, otherwise: str) -> Session:
    begun = (
        chapter.title for chapter in session.chapters if chapter.title and chapter.span.first in session.span
    )
    return session if session.title else replace(session, title=next(begun, otherwise))
