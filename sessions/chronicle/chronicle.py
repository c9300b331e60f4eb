"""A campaign's log, as one reader has it."""

from bisect import bisect
from functools import cached_property, partial
from itertools import accumulate
from typing import NamedTuple, Self

from django.db.models import Q

from characters.games import game_named
from rules import Refusal
from rules.contract import AnyGame
from sessions.actions.amending import QUIET_KINDS
from sessions.chronicle.company import Company
from sessions.chronicle.fail_safe import FailSafeChronicler
from sessions.chronicle.known import KnownLibrary, NoLibrary, SharedLibrary
from sessions.journal import feed, quotes, survey
from sessions.journal.audiences import Viewer
from sessions.journal.feed import EntryView, Placed
from sessions.journal.outline import ACCOUNT, Chapter, Session, sessions_of
from sessions.journal.spans import WHOLE_LOG, Span
from sessions.models import Campaign, Seat

SHOWN = ~Q(kind__in=QUIET_KINDS)
_HAPPENINGS = SHOWN & ~Q(kind="undo") & Q(undone=False)
MOST_READ = 5000
"""The entries of one session or chapter that a recap or a replay draws on. A long evening has about 1,000."""
MOST_CHARACTERS_READ = 6_000_000
"""In their words and facts, which take up to ten times as many bytes of memory."""
MOST_IN_A_SHORT_PART, MOST_CHARACTERS_IN_A_SHORT_PART = 1500, 1_500_000


class NotInChronicle(Refusal):
    pass


class Happenings(NamedTuple):
    entries: list[Placed]
    cut_short: bool


class Chronicle:
    def __init__(
        self, campaign: Campaign, viewer: Viewer, only_session: str = "", with_library: bool = True
    ) -> None:
        self.with_library = with_library
        self.campaign, self.viewer, self.only_session = campaign, viewer, only_session
        self.games = [game_named(slug) for slug in (campaign.game, *campaign.guest_games)]
        self.chroniclers = {game: FailSafeChronicler(game.chronicler) for game in self.games}

    def __reduce__(self) -> tuple[type[Self], tuple[Campaign, Viewer, str, bool]]:
        """A heavy job starts afresh, with its own process's games."""
        return type(self), (self.campaign, self.viewer, self.only_session, self.with_library)

    @classmethod
    def at(cls, seat: Seat) -> Self:
        return cls(seat.campaign, Viewer.at(seat))

    @classmethod
    def of_the_public(cls, campaign: Campaign, only_session: str = "", *, with_library: bool = False) -> Self:
        return cls(campaign, Viewer.of_the_public(campaign.id), only_session, with_library)

    @cached_property
    def library(self) -> KnownLibrary:
        if not self.with_library:
            return NoLibrary(self.viewer)
        is_a_links = self.viewer == Viewer.of_the_public(self.campaign.id)
        return SharedLibrary(self.campaign.id, self.span) if is_a_links else KnownLibrary(self.viewer)

    @cached_property
    def sessions(self) -> list[Session]:
        """Oldest first."""
        sessions = sessions_of(self.campaign.id, self.games)
        return [session for session in sessions if self.only_session in ("", session.id)]

    @property
    def evenings(self) -> list[Session]:
        """The sessions, without the talk between them."""
        return [session for session in self.sessions if session.is_evening]

    @property
    def span(self) -> Span:
        """All that may be read."""
        return self.session(self.only_session).span if self.only_session else WHOLE_LOG

    def session(self, session_id: str) -> Session:
        for session in self.sessions:
            if session.id == session_id.strip().lower():
                return session
        raise NotInChronicle("That is not a session of this campaign.", field="session")

    def chapter(self, chapter_id: str) -> Chapter:
        for session in self.sessions:
            for chapter in session.chapters:
                if chapter.id == chapter_id:
                    return chapter
        raise NotInChronicle("That is not a chapter of this campaign.", field="chapter")

    def part(self, part_id: str) -> Session | Chapter:
        try:
            return self.chapter(part_id)
        except NotInChronicle:
            return self.session(part_id)

    @cached_property
    def _in_reach(self) -> Q:
        """A link to one session has nothing that tells of another, even if it was written during this one."""
        if not self.only_session:
            return Q()
        not_anothers_account = ~Q(kind=ACCOUNT) | Q(facts__session=self.only_session)
        return not_anothers_account & survey.self_contained(self.campaign.id, self.span)

    def select(self, which: Q, span: Span, *, most: int, backwards: bool = False) -> list[Placed]:
        """Every page that a link opens reads its entries here."""
        return feed.select(
            self.viewer, which & self._in_reach, span & self.span, most=most, backwards=backwards
        )

    def with_quotes(self, entries: list[EntryView]) -> list[EntryView]:
        return quotes.with_quotes(entries, partial(self.select, span=WHOLE_LOG, most=len(entries)))

    @cached_property
    def company(self) -> Company:
        return Company(self.campaign.id)

    @cached_property
    def cast(self) -> dict[str, str]:
        """The name of each character who has sat at the table, by id."""
        cast = self.company.cast(self.span)
        if not self.only_session:
            cast |= self.campaign.seats.exclude(character=None).values_list("character", "character__name")
        return dict(sorted(cast.items(), key=lambda each: each[1]))

    def game_of(self, entry: EntryView) -> AnyGame | None:
        return next((game for game in self.games if entry.kind.startswith(f"{game.slug}.")), None)

    def standing(self, span: Span) -> Happenings:
        """What happened in a span and still stands, or as much of it as may be held at once."""
        sizes = survey.sizes(self.viewer, _HAPPENINGS & self._in_reach, span & self.span, most=MOST_READ + 1)
        fitting = bisect(list(accumulate(sizes[:MOST_READ])), MOST_CHARACTERS_READ)
        read = self.select(_HAPPENINGS, span, most=fitting)
        return Happenings([each for each in read if each.entry.stands], cut_short=fitting < len(sizes))

    def lead_in(self, span: Span) -> list[Placed]:
        """The earlier part of the chapters that are under way as a span begins: no chart can start midway.

        A link to one session gets only the entry that opened each.
        """
        starts = self._starts_of_chapters_at(span.first)
        if self.only_session and span.first == self.span.first:
            return feed.select(self.viewer, Q(position__in=starts), Span(last=span.first - 1))
        return self.standing(Span(min(starts, default=span.first), span.first - 1)).entries

    def is_long(self, span: Span) -> bool:
        """Whether it is, with its lead-in, more than a moment's work to tell."""
        told = Span(min([span.first, *self._starts_of_chapters_at(span.first)]), span.last) & self.span
        sizes = survey.sizes(self.viewer, _HAPPENINGS, told, most=MOST_IN_A_SHORT_PART + 1)
        return len(sizes) > MOST_IN_A_SHORT_PART or sum(sizes) > MOST_CHARACTERS_IN_A_SHORT_PART

    def _starts_of_chapters_at(self, position: int) -> list[int]:
        return [
            chapter.span.first if chapter.game.chronicler.closes_chapter else session.span.first
            for session in self.sessions
            if position in session.span
            for chapter in session.chapters
            if position in chapter.span
        ]
