"""Searching what a viewer knows, completing a link's name, and finding where a prop came up."""

import re
from typing import NamedTuple

from django.db.models import Case as IfThen
from django.db.models import Q, When
from django.db.models.functions import Left
from pydantic import BaseModel, Field

from rules import Refusal
from rules.refusals import read
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.journal.folding import fold
from sessions.journal.search import Search
from sessions.library import shown, wikilinks
from sessions.models import Entry, Link, Prop, Seat

PAGE = 50
MOST_COMPLETIONS = 10
MOST_MENTIONS = 50
_MOST_WORDS = 8
_EXCERPT = 160
_EXCERPTED = 10_000
_MENTIONS = ("prop.reveal", "prop.give", "note.share", "prop.complete", "prop.roll")


class Found(shown.PropLine):
    excerpt: str = Field(description="Some of its text, around what was sought.")


class Page(BaseModel):
    props: list[Found]
    next: str | None = Field(description="To pass as `past`, if there are more.")


class Completion(NamedTuple):
    name: str
    """What to write between the brackets: its title, or one of a GM's aliases."""
    title: str
    kind: str
    id: str


def _sought(typed: str) -> str:
    return fold(read(Search, {"search": typed}).search) if typed.strip() else ""


def search(
    viewer: Viewer, q: str = "", past: str = "", *, kind: str | None = None, case: str | None = None
) -> Page:
    """Props that hold every word, by title, with those whose titles hold them first."""
    words = _sought(q).replace("*", "").split()[:_MOST_WORDS]
    columns = ["folded_title", "folded_text", *(["folded_aliases", "folded_gm_text"] if viewer.is_gm else [])]
    props = shown.visible(viewer)
    for word in words:
        props = props.filter(Q(*((f"{column}__contains", word) for column in columns), _connector=Q.OR))
    if kind:
        props = props.filter(kind=kind) if kind in Prop.Kind.values else props.none()
    if case:
        props = props.filter(shown.of_case(viewer, case)) if case.isalnum() else props.none()
    # Sorted here, because databases differ on the order of text.
    ranked = sorted(
        (not all(word in title for word in words), title, key)
        for key, title in props.order_by().values_list("id", "folded_title")
    )
    ids = [key for *_, key in ranked]
    if past and past not in ids:
        raise Refusal("That is not a prop of this list. Start again from its first page.", field="past")
    start = ids.index(past) + 1 if past else 0
    page = ids[start : start + PAGE]
    return Page(props=_found(viewer, page, words), next=page[-1] if start + PAGE < len(ids) else None)


def _found(viewer: Viewer, ids: list[str], words: list[str]) -> list[Found]:
    props = Prop.objects.filter(id__in=ids).annotate(
        opening=Left("text", _EXCERPTED), gm_opening=Left("gm_text", _EXCERPTED if viewer.is_gm else 1)
    )
    found = {}
    for row in shown.rows_of(props, "opening", "gm_opening"):
        sides = [row["opening"], row["gm_opening"] if viewer.is_gm else ""]
        found[row["id"]] = Found(**dict(shown.line_of(viewer, row)), excerpt=_excerpt(sides, words))
    return [found[key] for key in ids if key in found]


def _excerpt(sides: list[str], words: list[str]) -> str:
    # Reading only its opening may have cut a link in two.
    text = " ".join(re.sub(r"\[\[[^\[\]]*+\]?\Z", "", wikilinks.as_words(side)) for side in sides)
    at = max(0, text.lower().find(words[0]) - _EXCERPT // 3) if words else 0
    marks = r"(?m)^[\s>#|:-]+(?:\[[ x]\]|\[!\w+\])?|[*`~|]"
    part = re.sub(marks, lambda mark: "" if mark[0] in "*`~" else " ", text[at : at + _EXCERPT]).split()
    more = len(text.rstrip()) > at + _EXCERPT
    return f"{'…' * bool(at)}{' '.join(part[bool(at) : len(part) - more] or part)}{'…' * more}"


def complete(viewer: Viewer, typed: str) -> list[Completion]:
    """Names that begin with what was typed, and then those that hold it."""
    sought = _sought(typed)
    named = Q(folded_title__contains=sought) | (Q(folded_aliases__contains=sought) if viewer.is_gm else Q())
    begins = IfThen(When(folded_title__startswith=sought, then=0), default=1)
    props = shown.visible(viewer).filter(named).order_by(begins, "folded_title", "id")
    offered = [
        Completion(name, title, kind, key)
        for key, title, kind, aliases in props.values_list("id", "title", "kind", "aliases")[:PAGE]
        for name in (title, *(aliases if viewer.is_gm and sought else []))
    ]
    seats = Seat.objects.taken().filter(campaign=viewer.campaign_id, character__isnull=False)
    offered += [
        Completion(name, name, "character", key)
        for key, name in seats.values_list("character", "character__name")
    ]
    fitting = [each for each in offered if sought in fold(each.name)]
    fitting.sort(key=lambda each: (not fold(each.name).startswith(sought), fold(each.name)))
    return fitting[:MOST_COMPLETIONS]


def came_up(viewer: Viewer, prop: Prop) -> list[feed.EntryView]:
    """Where it was shown or used, and the messages that link to it. Oldest first, and the latest if many."""
    said_in = Link.objects.filter(target=prop, source=None).values("said_in")
    placed = feed.of_kinds(viewer, _MENTIONS, Q(facts__prop=prop.id))
    if said_in.exists():
        linking = Q(id__in=said_in) | Q(
            amends__in=Entry.objects.filter(id__in=said_in).values("command__key")
        )
        which = Q(kind="say", undone=False) & linking
        placed += feed.select(viewer, which, most=MOST_MENTIONS, backwards=True)
    return [each.entry for each in sorted(placed, key=lambda each: each.position)][-MOST_MENTIONS:]
