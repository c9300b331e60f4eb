"""A session told from its facts."""

from bisect import bisect, bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q

from characters.models import LedgerLine
from rules.chronicle import Highlight
from rules.contract import AnyGame
from rules.wording import counted, listed, signed
from sessions.chronicle.chronicle import SHOWN, Chronicle
from sessions.chronicle.company import Company
from sessions.chronicle.story import Story, story_of
from sessions.journal import feed
from sessions.journal.feed import EntryView, Placed
from sessions.journal.outline import ACCOUNT, CLOSE, OPEN, Chapter, Session
from sessions.journal.spans import Span

MOST_STARRED = 100
_PLAY = (OPEN, CLOSE, "say", "roll")


@dataclass(frozen=True)
class Attendee:
    name: str
    is_gm: bool
    characters: list[str]

    @property
    def part(self) -> str:
        played = ["GM"] if self.is_gm else self.characters
        return f"as {listed(played)}" if played else ""


@dataclass(frozen=True)
class Chart:
    game: AnyGame
    chapter: Chapter | None
    view: object

    @property
    def template(self) -> str:
        return f"games/{self.game.slug}/chronicle/chart.html"


@dataclass(frozen=True)
class Earner:
    character: str
    name: str
    gains: list[str]


@dataclass(frozen=True)
class Recap:
    session: Session
    attendees: list[Attendee]
    figures: dict[str, int]
    """Counts, by what they count."""
    minutes: int
    story: Story
    charts: list[Chart]
    highlights: list[Highlight]
    starred: list[EntryView]
    earners: list[Earner]
    accounts: list[EntryView]
    traces: list[list[int]]
    cut_short: bool
    """The session holds more than a recap draws on."""

    @property
    def length(self) -> str:
        hours, minutes = divmod(self.minutes, 60)
        if hours >= 48:
            return f"{hours // 24} days"
        return f"{hours} h {minutes:02}" if hours else f"{minutes} min"

    @property
    def tally(self) -> str:
        return ", ".join(f"{count:,} {what}" for what, count in self.figures.items())

    @property
    def summary(self) -> str:
        """`3 h 10 · 2 dives, 41 rolls`."""
        return " · ".join(filter(None, [self.length if self.minutes else "", self.tally]))

    @property
    def teaser(self) -> str:
        """For a chat's preview of the link."""
        company = f"With {listed(each.name for each in self.attendees)}." if self.attendees else ""
        return " ".join([company, *(each.text for each in self.highlights[-2:])]).strip()


def recap_of(chronicle: Chronicle, session: Session) -> Recap:
    placed, cut_short = chronicle.standing(session.span)
    entries = [each.entry for each in placed]
    chroniclers = list(chronicle.chroniclers.values())
    order = {entry.id: index for index, entry in enumerate(entries)}
    highlights = [highlight for each in chroniclers for highlight in each.highlights(entries)]
    played = [each for each in placed if each.entry.kind in _PLAY or chronicle.game_of(each.entry)]
    names = _names(chronicle, session, entries)
    led_in = [*chronicle.lead_in(session.span), *placed]
    starred = map(
        chronicle.company.as_then, chronicle.select(Q(starred=True) & SHOWN, session.span, most=MOST_STARRED)
    )
    return Recap(
        session=session,
        attendees=_attendees(chronicle.company, played, names),
        figures=_figures(session, entries),
        minutes=(played[-1].entry.at - played[0].entry.at) // timedelta(minutes=1) if played else 0,
        story=story_of(chronicle.library, session.span),
        charts=[chart for chart in _charts(chronicle, session, led_in) if chart.view],
        highlights=sorted(highlights, key=lambda highlight: order[highlight.entry]),
        starred=[entry for _, entry in starred if not (entry.undone or entry.facts.get("retracted"))],
        earners=_earners(chronicle, entries, names),
        accounts=accounts_of(chronicle, session),
        traces=chroniclers[0].traces([each.entry for each in led_in]),
        cut_short=cut_short,
    )


def accounts_of(chronicle: Chronicle, session: Session) -> list[EntryView]:
    """They may have been written long after it."""
    written = feed.of_kinds(chronicle.viewer, [ACCOUNT], Q(facts__session=session.id))
    return [chronicle.company.as_then(each).entry for each in written if each.entry.stands]


def _names(chronicle: Chronicle, session: Session, entries: list[EntryView]) -> dict[str, str]:
    """Characters are called what they were called at the time."""
    told = ((each.character, each.facts.get("name") or each.facts.get("voice")) for each in entries)
    return chronicle.company.cast(session.span) | {key: name for key, name in told if key and name}


def _attendees(company: Company, played: list[Placed], names: dict[str, str]) -> list[Attendee]:
    """Whoever said or did something, as they were at the last of it. A new seat under one's old name is no newcomer."""
    latest = {each.entry.seat: each for each in played}
    called = {seat: company.as_then(last).entry.speaker for seat, last in latest.items()}
    gms = {called[seat] for seat, last in latest.items() if company.was_gm(last)}
    parts = dict.fromkeys((called[entry.seat], names.get(entry.character)) for _, entry in played)
    attendees = [
        Attendee(name, name in gms, [part for who, part in parts if part and who == name and who not in gms])
        for name in dict.fromkeys(called.values())
    ]
    return sorted(attendees, key=lambda attendee: not attendee.is_gm)


def _figures(session: Session, entries: list[EntryView]) -> dict[str, int]:
    counts = Counter(chapter.game.chronicler.chapter_noun.lower() for chapter in session.chapters)
    counts["roll"] = sum(bool(entry.facts.get("faces")) for entry in entries)
    counts["message"] = sum(entry.kind == "say" for entry in entries)
    return {counted(count, noun).partition(" ")[2]: count for noun, count in counts.items() if count}


def _charts(chronicle: Chronicle, session: Session, led_in: list[Placed]) -> Iterator[Chart]:
    positions = [each.position for each in led_in]

    def within(span: Span) -> list[EntryView]:
        return [
            each.entry for each in led_in[bisect_left(positions, span.first) : bisect(positions, span.last)]
        ]

    for game, chronicler in chronicle.chroniclers.items():
        chapters = [each for each in session.chapters if each.game is game and game.chronicler.closes_chapter]
        for chapter in chapters:
            yield Chart(game, chapter, chronicler.chart(within(chapter.span)))
        if not chapters:
            yield Chart(game, None, chronicler.chart(within(session.span)))


def _earners(chronicle: Chronicle, entries: list[EntryView], names: dict[str, str]) -> list[Earner]:
    """The ledger has the last word on a currency. A game's own amounts serve once a character is deleted."""
    gains = [gain for each in chronicle.chroniclers.values() for gain in each.gains(entries)]
    names = names | {gain.character: gain.name for gain in gains if gain.name}
    amounts: Counter[tuple[str, str]] = Counter()
    for gain in gains:
        amounts[gain.character, gain.what] += gain.amount or 0
    net = {**amounts, **_in_the_ledger(entries, {*names, *(gain.character for gain in gains)})}
    told: defaultdict[str, list[str]] = defaultdict(list)
    for (character, what), amount in net.items():
        if amount:
            told[character].append(f"{signed(amount)} {what}")
    for gain in gains:
        if gain.amount is None:
            told[gain.character].append(gain.what)
    return [Earner(key, names.get(key, "A character who has left"), each) for key, each in told.items()]


def _in_the_ledger(entries: list[EntryView], characters: set[str]) -> dict[tuple[str, str], int]:
    """By character and currency. An undone line and its reversal both belong to entries that are left out."""
    lines = LedgerLine.objects.filter(character__in=characters, entry_id__in=[each.id for each in entries])
    net: Counter[tuple[str, str]] = Counter()
    for character, currency, amount in lines.order_by("pk").values_list("character", "currency", "amount"):
        net[character, currency] += amount
    return net
