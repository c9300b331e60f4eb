from collections.abc import Iterator

from sessions.chronicle.chronicle import SHOWN, Chronicle
from sessions.journal import feed
from sessions.journal.feed import EntryView
from sessions.journal.outline import Session
from sessions.journal.spans import Span


def stretches(chronicle: Chronicle) -> Iterator[tuple[Session | None, Span]]:
    """The whole log as it stands now: each session, and what lies between them."""
    start, so_far = 0, Span(last=feed.end_of_log(chronicle.campaign.id))
    for session in chronicle.sessions:
        yield None, Span(start, session.span.first - 1)
        yield session, session.span & so_far
        start = min(session.span.last, so_far.last) + 1
    yield None, Span(start, so_far.last)


def entries_in(chronicle: Chronicle, span: Span) -> Iterator[list[EntryView]]:
    for batch in feed.batches(chronicle.viewer, SHOWN, span):
        yield chronicle.with_quotes([each.entry for each in batch])


def audience_of(entry: EntryView) -> str:
    """Empty for the whole table."""
    whisper = f"Whisper to {', '.join(entry.whispered_to)}"
    return {"table": "", "gm": "To the GM", "blind": "GM only", "self": "Private"}.get(
        entry.audience, whisper
    )
