"""What the table's page posts for the safety tools."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from rules import Refusal
from rules.refusals import read
from sessions.campaigns.access import viewing_seat_or_404
from sessions.commands.answers import refused
from sessions.commands.form_fields import fields_of
from sessions.library import safety
from sessions.models import Seat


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
