"""Recaps and the log as Markdown. People's words stay text: they can make no HTML, link or picture."""

from collections.abc import Iterator

from sessions.chronicle.chronicle import Chronicle
from sessions.chronicle.exports import library
from sessions.chronicle.exports.prose import plain, quoted, shaped
from sessions.chronicle.exports.stretches import audience_of, entries_in, stretches
from sessions.chronicle.recap import Recap, recap_of
from sessions.chronicle.story import Mention
from sessions.journal.feed import EntryView
from sessions.journal.quotes import Reply
from sessions.journal.search import PROSE
from sessions.library.wikilinks import as_labels


def recap_markdown(recap: Recap) -> str:
    session = recap.session
    when = " · ".join(filter(None, [f"{session.began.day} {session.began:%B %Y}", recap.summary]))
    sections = {
        "Who came": [f"- **{plain(each.name)}** {plain(each.part)}".rstrip() for each in recap.attendees],
        "What was played": [f"- {plain(str(chapter))}" for chapter in session.chapters],
        **{heading: list(map(_mentioned, part)) for heading, part in recap.story.parts.items()},
        "Turning points": [f"- **{each.title}.** {plain(each.text)}" for each in recap.highlights],
        "Starred": [_told(entry) for entry in recap.starred],
        "Gains": [f"- **{plain(each.name)}:** {plain(', '.join(each.gains))}" for each in recap.earners],
        "In their own words": [
            f"**{plain(each.speaker)}:**\n{quoted(shaped(each.text))}\n" for each in recap.accounts
        ],
    }
    parts = [f"### {heading}\n\n" + "\n".join(lines).strip() for heading, lines in sections.items() if lines]
    return "\n\n".join([f"## {plain(session.heading)}", when, *parts]) + "\n"


def write(chronicle: Chronicle) -> Iterator[str]:
    yield f"# {plain(chronicle.campaign.title)}\n\nA campaign of {chronicle.games[0].title}. Times are in UTC.\n"
    for session, span in stretches(chronicle):
        if session:
            yield f"\n{recap_markdown(recap_of(chronicle, session))}"
        heading = "\n### The log\n\n" if session else "\n## Outside any session\n\n"
        for entries in entries_in(chronicle, span):
            yield heading + "".join(_told(entry, f"{entry.at:%Y-%m-%d %H:%M} ") + "\n" for entry in entries)
            heading = ""
    yield from library.as_markdown(chronicle.library)


def _mentioned(each: Mention) -> str:
    remark = f" ({plain(each.remark)})" if each.remark else ""
    return f"- **{plain(each.title)}**{remark}{': ' * bool(each.summary)}{plain(each.summary)}"


def _told(entry: EntryView, before: str = "") -> str:
    """An item of a list. Words that need more than its line are quoted under it."""
    notes = [
        audience_of(entry),
        f"in reply to {entry.quoted.byline}" if isinstance(entry, Reply) else "",
        "real dice" if entry.facts.get("real_dice") else "",
        "undone" if entry.undone else "",
    ]
    aside = f" *({plain(', '.join(filter(None, notes)))})*" if any(notes) else ""
    opening = f"- {before}**{plain(entry.byline)}**{aside}{entry.after_byline}"
    words = shaped(as_labels(entry.text)) if entry.kind in PROSE else plain(entry.text)
    if "\n" in words:
        return f"{opening}\n{quoted(words, margin='  ')}"
    return f"{opening} ~~{words}~~" if entry.undone else f"{opening} {words}"
