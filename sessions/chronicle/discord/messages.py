"""What is posted, within Discord's limits. People's words stay text: no mention, link or formatting."""

import re
from collections.abc import Iterable
from typing import Any

from django.urls import get_script_prefix, reverse

from characters.plumbing.markup import words_of
from characters.plumbing.public_address import public_address
from rules.wording import listed
from sessions.chronicle.recap import Recap
from sessions.journal.feed import EntryView
from sessions.journal.search import PROSE
from sessions.library.wikilinks import as_labels
from sessions.models import Campaign

Message = dict[str, Any]

LONGEST_CONTENT, LONGEST_TITLE, LONGEST_FIELD = 2000, 256, 1024
_LONGEST_LINE = 300
_AMBER = 0xFFB340
_NO_MENTIONS: Message = {"allowed_mentions": {"parse": []}}
_NO_PREVIEWS = 1 << 2


def greeting(campaign: Campaign) -> Message:
    return _line(f"This channel now follows **{_plain(campaign.title)}** on Pulsetable.")


def result(entry: EntryView) -> Message:
    notes = {"real_dice": " (real dice)", "reveals": " (revealed)"}
    aside = "".join(note for fact, note in notes.items() if entry.facts.get(fact))
    return _line(f"**{_plain(entry.byline)}**{aside}: {_plain(entry.text)}")


def recap(campaign: Campaign, told: Recap) -> Message:
    """An embed may hold 6,000 characters in all: two titles, a short tally and five fields come to less."""
    sections = {
        "Who came": [f"**{_plain(each.name)}** {_plain(each.part)}".rstrip() for each in told.attendees],
        "Turning points": [f"**{_plain(each.title)}.** {_plain(each.text)}" for each in told.highlights],
        "Starred": [_quoted(each) for each in told.starred],
        "Gains": [f"**{_plain(each.name)}:** {_plain(', '.join(each.gains))}" for each in told.earners],
        "In their own words": [_quoted(each) for each in told.accounts],
    }
    embed: Message = {
        "title": _cut(_plain(told.session.heading), LONGEST_TITLE),
        "description": told.summary,
        "color": _AMBER,
        "fields": [{"name": name, "value": _field(lines)} for name, lines in sections.items() if lines],
        "footer": {"text": _cut(campaign.title, LONGEST_TITLE)},  # Discord formats nothing in a footer.
    }
    # The page for those with a seat: sharing it more widely is the GM's choice.
    if link := _link_to(reverse("chronicle:recap", args=[campaign.id, told.session.id])):
        embed["url"] = link
    return {"embeds": [embed], **_NO_MENTIONS}


def waiting(campaign: Campaign, names: Iterable[str]) -> Message:
    who = listed([f"**{_plain(name)}**" for name in names])
    return _line(f"Play is waiting on {who}. {_link_to(campaign.get_absolute_url())}".rstrip())


def _link_to(page: str) -> str:
    public = public_address()
    # Outside a request, the prefix that Django knows may not be the site's.
    return f"{public.origin}{public.path}/{page.removeprefix(get_script_prefix())}" if public else ""


def _line(content: str) -> Message:
    return {"content": _cut(content, LONGEST_CONTENT), "flags": _NO_PREVIEWS, **_NO_MENTIONS}


def _quoted(entry: EntryView) -> str:
    """The words as the table read them, without the marks that their author formatted them with."""
    words = words_of(as_labels(entry.text)) if entry.kind in PROSE else entry.text
    return f"**{_plain(entry.byline)}{entry.after_byline}** {_plain(words)}"


def _plain(text: str) -> str:
    return re.sub(r"[\\*_~`|<>\[\]#@]|:(?=\S)|^-", r"\\\g<0>", " ".join(text.split()))


def _length(text: str) -> int:
    """An emoji counts as two, which is the most that it can count as."""
    return len(text.encode("utf-16-le")) // 2


def _cut(text: str, longest: int) -> str:
    if _length(text) <= longest:
        return text
    return text.encode("utf-16-le")[: 2 * (longest - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def _field(lines: Iterable[str]) -> str:
    """As many whole lines as fit, and a count of the rest."""
    waiting, value = [_cut(line, _LONGEST_LINE) for line in lines], ""
    for shown, line in enumerate(waiting):
        if _length(f"{value}{line}\n…and 10,000 more") > LONGEST_FIELD:
            return f"{value}…and {len(waiting) - shown:,} more"
        value += f"{line}\n"
    return value.rstrip()
