"""What a search matches. The feed decides who may find it."""

from django.db.models import Q, TextField, Value
from django.db.models.functions import Replace
from django.db.models.lookups import Contains

from rules import Input
from rules.fields import Line
from rules.refusals import read
from sessions.journal.audiences import Viewer
from sessions.journal.folding import fold
from sessions.models import Entry, Seat

PROSE = ("say", "session.account")
"""The kinds whose text is Markdown."""


class Search(Input):
    search: Line


def matching(viewer: Viewer, search: str) -> Q:
    """In an entry's words, with or without their emphasis, or in its speaker's name."""
    if not search.strip():
        return Q()
    words = fold(read(Search, {"search": search}).search)
    unemphasised = Replace("folded_text", Value("*"), output_field=TextField())
    in_its_words = Q(folded_text__contains=words) | Q(kind__in=PROSE) & Q(Contains(unemphasised, words))
    seats = Seat.objects.filter(campaign=viewer.campaign_id).values_list("id", "name")
    named = [seat for seat, name in seats if words in fold(name)]
    # By position, so that SQLite can search the log in its indexes alone.
    return in_its_words | Q(position__in=Entry.objects.filter(seat__in=named).values("position"))
