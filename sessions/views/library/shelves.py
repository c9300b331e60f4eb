"""Lists of props that stay short however large the library, and the page that has one beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse

from characters.games import game_named
from sessions.journal.audiences import Viewer
from sessions.library import images, shown
from sessions.library.shown import PropLine
from sessions.models import Case, Prop, Seat

ON_A_SHELF = 30
ON_A_PAGE = 200

KINDS = {
    "objective": ("Objective", "Objectives"),
    "scene": ("Scene", "Scenes"),
    "card": ("Person", "People"),
    "clue": ("Clue", "Clues"),
    "item": ("Item", "Items"),
    "handout": ("Handout", "Handouts"),
    "clock": ("Clock", "Clocks"),
    "table": ("Random table", "Random tables"),
    "note": ("Note", "Notes"),
}
"""One and many, in the order that a case is read in."""
KIND_CHOICES = [(kind, one) for kind, (one, _) in KINDS.items()]


@dataclass(frozen=True)
class Shelf:
    kind: str
    heading: str
    count: int
    props: Sequence[PropLine]
    """The first few."""


def props_of(viewer: Viewer, case: Case | None) -> QuerySet[Prop]:
    """With no case, a GM's are the campaign's own, and anyone else's are all that they know."""
    props = shown.visible(viewer).order_by("order" if viewer.is_gm else "title", "created_at", "id")
    if case:
        return props.filter(case=case).exclude(id=case.briefing_id or "")
    return props.filter(case=None) if viewer.is_gm else props


def _lines(viewer: Viewer, some: QuerySet[Prop]) -> list[PropLine]:
    return [shown.line_of(viewer, row) for row in shown.rows_of(some)]


def shelves(viewer: Viewer, props: QuerySet[Prop], most: int = ON_A_SHELF) -> list[Shelf]:
    counts = dict(props.order_by().values_list("kind").annotate(Count("id")))
    return [
        Shelf(kind, many, counts[kind], _lines(viewer, props.filter(kind=kind)[:most]))
        for kind, (_, many) in KINDS.items()
        if kind in counts
    ]


def contents(request: HttpRequest, viewer: Viewer, case: Case | None) -> dict[str, Any]:
    """One page of a case's props, narrowed by the address's `kind`."""
    props, kind = props_of(viewer, case), request.GET.get("kind", "")
    if kind in KINDS:
        props = props.filter(kind=kind)
    page = Paginator(props, ON_A_PAGE).get_page(request.GET.get("page"))
    lines = _lines(viewer, props[max(page.start_index() - 1, 0) : page.end_index()])
    groups = [(many, [line for line in lines if line.kind == each]) for each, (_, many) in KINDS.items()]
    return {"page": page, "only": kind, "groups": [group for group in groups if group[1]]}


def library_page(
    request: HttpRequest, seat: Seat, case: Case | None, template: str, context: Mapping[str, Any]
) -> HttpResponse:
    viewer, campaign_id = Viewer.at(seat), seat.campaign_id
    get_token(request)  # Its scripts post with the cookie.
    around = {
        "campaign_id": campaign_id,
        "game": game_named(seat.campaign.game),
        "seat_id": seat.id,
        "is_gm": seat.is_gm,
        "plays": seat.plays,
        "case": case,
        "cases": shown.cases(viewer),
        "folder": reverse("case", args=[campaign_id, case.id])
        if case
        else reverse("library", args=[campaign_id]),
        "shelves": shelves(viewer, props_of(viewer, case)),
        "kinds": KIND_CHOICES,
        "command_id": uuid4(),
        "largest_upload": images.LARGEST_UPLOAD,
    }
    return render(request, f"library/{template}.html", around | dict(context))
