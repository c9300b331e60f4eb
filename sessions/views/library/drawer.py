"""What the table's drawer shows: the running case for a GM, what is out for anyone else, and one prop."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.games import game_named
from sessions.campaigns.access import viewing_seat_or_404
from sessions.commands.table import Table
from sessions.journal.audiences import Viewer
from sessions.library import for_rules, images, shown
from sessions.library.circles import Circle
from sessions.models import Case, Prop, Role, Seat
from sessions.views.library import opened
from sessions.views.library.shelves import KIND_CHOICES, KINDS, ON_A_PAGE, Shelf, props_of, shelves


@dataclass(frozen=True)
class Button:
    """One that the game offers."""

    label: str
    action: str
    fields: str
    for_a_character: bool


@dataclass(frozen=True)
class Folder:
    """A case or, with none, the campaign's own props."""

    case: Case | None
    shelves: Sequence[Shelf]
    offers: Sequence[Button]


def _offers(table: Table, subject: Prop | Case) -> list[Button]:
    return [
        Button(offer.label, offer.action, _as_a_query(dict(offer.fields)), offer.for_a_character)
        for offer in for_rules.offers(table, subject)
    ]


def _as_a_query(fields: dict[str, Any]) -> str:
    named = {
        f"{name}[]" if isinstance(value, list | tuple) else name: value for name, value in fields.items()
    }
    return urlencode({name: value for name, value in named.items() if value is not None}, doseq=True)


def _folder(viewer: Viewer, table: Table, case: Case | None, kind: str = "") -> Folder:
    props = props_of(viewer, case)
    listed = shelves(viewer, props.filter(kind=kind), ON_A_PAGE) if kind in KINDS else shelves(viewer, props)
    return Folder(case, listed, _offers(table, case) if case else [])


@require_safe
@never_cache
def shelf(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """A GM may ask for one `case`, and for one `kind` of its props."""
    seat = viewing_seat_or_404(request, campaign_id)
    viewer = Viewer.at(seat)
    context: dict[str, Any] = {"campaign_id": campaign_id, "plays": seat.plays}
    if not seat.is_gm:
        lines = shown.lines(viewer)
        out = [(many, [line for line in lines if line.kind == kind]) for kind, (_, many) in KINDS.items()]
        return render(request, "props/shelf.html", context | {"out": [each for each in out if each[1]]})
    table = Table(seat.campaign)
    if "case" in request.GET:
        case = shown.find_case(viewer, request.GET.get("case", ""))
        context |= {"folders": [_folder(viewer, table, case, request.GET.get("kind", ""))], "narrowed": True}
    else:
        cases = list(shown.visible_cases(viewer))
        running = [case for case in cases if case.state == Case.State.RUNNING]
        context |= {
            "folders": [_folder(viewer, table, case) for case in (*running, None)],
            "running": running[-1] if running else None,
            "waiting": [(case, _offers(table, case)) for case in cases if case.state == Case.State.PREPARING],
            "closed": [(case, []) for case in cases if case.state == Case.State.CLOSED],
        }
    return render(
        request, "props/running.html", context | {"cast": opened.cast_of(seat), "kinds": KIND_CHOICES}
    )


@require_safe
@never_cache
def one_prop(request: HttpRequest, campaign_id: str, prop_id: str) -> HttpResponse:
    seat = viewing_seat_or_404(request, campaign_id)
    prop = shown.find(Viewer.at(seat), prop_id)
    if "shown" in request.GET:
        return _held_up(request, seat, prop)
    if prop is None:
        return render(request, "props/gone.html", {"campaign_id": campaign_id})
    context = opened.to_read(seat, prop, dice=seat.plays)
    context |= {"campaign_id": campaign_id, "plays": seat.plays, "at_table": True}
    context["may_give"] = context["runs_it"] or (
        seat.character_id and context["prop"].holder == seat.character_id
    )
    if context["runs_it"]:
        players = seat.campaign.seats.taken().filter(role=Role.PLAYER).order_by("created_at", "id")
        context["players"] = players.values("id", "name")
        context["grades"] = game_named(seat.campaign.game).clue_grades
        context["offers"] = _offers(Table(seat.campaign), prop)
    return render(request, "props/prop.html", context)


def _held_up(request: HttpRequest, seat: Seat, prop: Prop | None) -> HttpResponse:
    if prop is None or not Circle.read(prop.laid_for).everyone:
        return HttpResponse()
    context = opened.to_read(seat, prop, dice=seat.plays)
    return render(request, "props/shown.html", context | {"campaign_id": seat.campaign_id})


@require_safe
def image(request: HttpRequest, campaign_id: str, image_id: str) -> HttpResponse:
    return images.serve(request, Viewer.at(viewing_seat_or_404(request, campaign_id)), image_id)
