"""Taking a person's own words out of a log. What happened in the game stays, and its dice can still be checked."""

import re

from django.db.models import Q

from characters.plumbing.bulk import BATCH, brief_transaction
from sessions.journal.folding import fold
from sessions.models import Command, Entry, Link, Seat

DELETED = "(deleted)"

_WITH_WORDS = Q(kind__in=("say", "say.edit", "roll", "question.ask", "session.account", "seat.rename"))
_TAG = re.compile(r" ?\[[^\]]*\]")
# In a roll's working, the brackets straight after a pool hold its faces.
_TAG_UNLESS_FACES = re.compile(rf"(d[\dF][^\s\[]* \[[^\]]*\])|{_TAG.pattern}")


def scrub(seat: Seat) -> None:
    entries, after = Entry.objects.filter(_WITH_WORDS, seat=seat).order_by("position"), 0
    while batch := list(entries.filter(position__gt=after)[:BATCH]):
        after = batch[-1].position
        changed = [entry for entry in batch if _take_words_from(entry)]
        with brief_transaction():
            Entry.objects.bulk_update(changed, ["text", "folded_text", "facts"])
    with brief_transaction():
        entries.filter(campaign=seat.campaign_id, calls__isnull=False).update(calls=None)
        seat.notes.only("id").delete()
        Link.objects.filter(said_in__in=entries.filter(kind="say").values("id")).delete()
    # A hash of the input could be guessed against.
    hashed = Command.objects.filter(seat=seat).exclude(fingerprint="")
    while keys := list(hashed.values_list("pk", flat=True)[: 10 * BATCH]):
        with brief_transaction():
            Command.objects.filter(pk__in=keys).update(fingerprint="")


def _take_words_from(entry: Entry) -> bool:
    """Whether it had any."""
    facts, before = entry.facts, (entry.text, dict(entry.facts))
    if entry.kind == "roll":
        entry.text = _TAG_UNLESS_FACES.sub(r"\1", str(facts.get("working", "")))
        facts.update(
            label=None, working=entry.text, expression=_TAG.sub("", str(facts.get("expression", "")))
        )
    elif entry.kind == "say.edit":
        facts.pop("text", None)
    elif entry.kind == "seat.rename":
        facts.pop("was", None)
    else:
        entry.text, facts["retracted"] = DELETED, True
        facts.pop("mentions", None)
        facts.pop("mentions_at", None)
    entry.folded_text = fold(f"{facts.get('voice', '')} {entry.text}")
    return (entry.text, facts) != before
