"""What the table's page fetches and posts for props and safety tools."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from rules import Refusal
from rules.refusals import read
from sessions.campaigns.access import viewing_seat_or_404
from sessions.commands.answers import refused
from sessions.commands.form_fields import fields_of
from sessions.journal.audiences import Viewer
from sessions.library import images, reading, safety, shown
from sessions.models import Prop, Role, Seat


@require_safe
@never_cache
def shelf(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = viewing_seat_or_404(request, campaign_id)
    lines = shown.lines(Viewer.at(seat))
    context = {
        "campaign_id": campaign_id,
        "is_gm": seat.is_gm,
        "shelves": {kind.value: [line for line in lines if line.kind == kind] for kind in Prop.Kind},
        "empty": not lines,
    }
    return render(request, "props/shelf.html", context)


@require_safe
@never_cache
def one_prop(request: HttpRequest, campaign_id: str, prop_id: str) -> HttpResponse:
    seat = viewing_seat_or_404(request, campaign_id)
    prop = shown.find(Viewer.at(seat), prop_id)
    if prop is None:
        return render(request, "props/gone.html", {"campaign_id": campaign_id})
    context = {
        "campaign_id": campaign_id,
        "is_gm": seat.is_gm,
        "prop": reading.view_of(Viewer.at(seat), prop),
    }
    if seat.is_gm:
        players = seat.campaign.seats.taken().filter(role=Role.PLAYER).order_by("created_at", "id")
        context["players"] = players.values("id", "name")
    return render(request, "props/prop.html", context)


@require_safe
def image(request: HttpRequest, campaign_id: str, image_id: str) -> HttpResponse:
    return images.serve(request, Viewer.at(viewing_seat_or_404(request, campaign_id)), image_id)


def _safety_tool(use: Callable[..., None]) -> Callable[..., HttpResponse]:
    """The verdict is in the body, as a command's is. Any other status means that the server was not reached."""

    @require_POST
    @wraps(use)
    def view(request: HttpRequest, campaign_id: str, **ids: str) -> HttpResponse:
        try:
            use(request, viewing_seat_or_404(request, campaign_id), **ids)
        except Refusal as refusal:
            return JsonResponse(refused(refusal))
        return JsonResponse({"status": HTTPStatus.OK})

    return view


@_safety_tool
def pause(request: HttpRequest, seat: Seat) -> None:
    safety.pause(seat)


@_safety_tool
def resume(request: HttpRequest, seat: Seat) -> None:
    safety.resume(seat)


@_safety_tool
def add_boundary(request: HttpRequest, seat: Seat) -> None:
    safety.add_boundary(seat, read(safety.NewBoundary, fields_of(request.POST)))


@_safety_tool
def remove_boundary(request: HttpRequest, seat: Seat, boundary_id: str) -> None:
    safety.remove_boundary(seat, boundary_id)
