"""What a reply quotes is looked up for each reader, as it now stands. So no copy of a secret or of old words is kept."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.db.models import Q

from sessions.journal.feed import EntryView, Placed


@dataclass(frozen=True)
class Reply(EntryView):
    quoted: EntryView = field(kw_only=True)


def with_quotes(entries: list[EntryView], select: Callable[[Q], list[Placed]]) -> list[EntryView]:
    """`select` finds only what this reader may read."""
    wanted = {entry.reply_to for entry in entries if entry.reply_to}
    return quoting(entries, [each.entry for each in select(Q(id__in=wanted))] if wanted else [])


def quoting(entries: list[EntryView], originals: list[EntryView]) -> list[EntryView]:
    by_id = {original.id: original for original in originals}
    return [
        Reply(**vars(entry), quoted=by_id[entry.reply_to]) if entry.reply_to in by_id else entry
        for entry in entries
    ]
