"""Searching, filtering and paging the chronicle."""

from dataclasses import dataclass
from typing import Literal

from django.db.models import Q
from pydantic import BaseModel, Field

from sessions.chronicle.chronicle import SHOWN, Chronicle
from sessions.journal import feed, search
from sessions.journal.feed import EntryView
from sessions.journal.outline import ACCOUNT
from sessions.journal.spans import WHOLE_LOG, Span

_BEFORE_A_LINKED_ENTRY = 3
_SLUG = r"^[\w.-]*$"


class Query(BaseModel):
    q: str = Field(
        default="",
        description="Any part of the text or of the speaker's name, in any letter case, with or without accents.",
    )
    seat: str = Field(default="", max_length=40, pattern=_SLUG, description="The speaker's.")
    character: str = Field(
        default="", max_length=40, pattern=_SLUG, description="Its player's free rolls count as its own."
    )
    kind: str = Field(
        default="",
        max_length=80,
        pattern=_SLUG,
        description="An entry's kind, a game's slug, or `messages`, `rolls`, `starred` or `accounts`.",
    )
    session: str = ""
    chapter: str = ""
    order: Literal["newest", "oldest"] = "newest"
    past: str = Field(default="", description="The `next` of the page before.")
    at: str = Field(default="", description="An entry: start just before it, oldest first.")


@dataclass(frozen=True)
class Found:
    entries: list[EntryView]
    """In the order asked for."""
    next: str | None


def kinds(chronicle: Chronicle) -> dict[str, tuple[str, Q]]:
    """The groups to filter by, each with its label."""
    return {
        "messages": ("Messages", Q(kind="say")),
        "rolls": ("Rolls", ~Q(kind="say") & Q(facts__has_key="faces")),
        **{game.slug: (game.title, Q(kind__startswith=f"{game.slug}.")) for game in chronicle.games},
        "starred": ("Starred", Q(starred=True)),
        "accounts": ("Accounts", Q(kind=ACCOUNT)),
    }


def find(chronicle: Chronicle, query: Query) -> Found:
    """A cursor is an entry, so whatever arrives between two pages, nothing is repeated or skipped."""
    viewer, which, span = chronicle.viewer, _conditions(chronicle, query), _span(chronicle, query)
    backwards = query.order == "newest" and not query.at
    if query.past:
        position = feed.position_of(viewer, query.past)
        span &= Span(last=position - 1) if backwards else Span(position + 1)
    elif query.at:
        position = feed.position_of(viewer, query.at)
        lead = chronicle.select(
            which, span & Span(last=position - 1), most=_BEFORE_A_LINKED_ENTRY, backwards=True
        )
        span &= Span(lead[-1].position if lead else position)
    entries = [each.entry for each in chronicle.select(which, span, most=feed.PAGE + 1, backwards=backwards)]
    return Found(entries[: feed.PAGE], entries[feed.PAGE - 1].id if len(entries) > feed.PAGE else None)


def _conditions(chronicle: Chronicle, query: Query) -> Q:
    which = search.matching(chronicle.viewer, query.q)
    if query.seat:
        which &= Q(seat=query.seat)
    if query.character:
        which &= chronicle.company.entries_of(query.character)
    if kind := query.kind.lower():
        groups = kinds(chronicle)
        which &= groups[kind][1] if kind in groups else Q(kind=kind)
    return which & SHOWN


def _span(chronicle: Chronicle, query: Query) -> Span:
    span = WHOLE_LOG
    if query.session:
        span &= chronicle.session(query.session).span
    if query.chapter:
        span &= chronicle.chapter(query.chapter).span
    return span
