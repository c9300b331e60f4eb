"""A case's own page: its briefing, the game's fields for it, and its contents."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from characters.accounts.signing_in import visitor
from characters.games import game_named
from sessions.campaigns.access import gm_seat_or_404, viewing_seat_or_404
from sessions.journal.audiences import Viewer
from sessions.library import shown
from sessions.models import Case, Seat
from sessions.views.library import opened
from sessions.views.library.edits import DELETED, Edits, Field, GamesFields
from sessions.views.library.shelves import contents, library_page


def _setup(gm: Seat) -> GamesFields:
    return GamesFields("setup", game_named(gm.campaign.game).case_fields)


def _edits(request: HttpRequest, gm: Seat, case: Case) -> Edits:
    briefing = case.briefing.text if case.briefing else ""
    fields = [
        Field("title", "Title", case.title),
        Field("briefing", "Briefing", briefing, "text", hint="The table reads this when the case starts."),
    ]
    return Edits(request, [*fields, *_setup(gm).fields(case.setup)])


def _command(gm: Seat, given: dict[str, str], whole: dict[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = {name: value for name, value in given.items() if "." not in name}
    return fields if fields.keys() == given.keys() else fields | {"setup": _setup(gm).read(whole)}


@require_http_methods(["GET", "POST"])
@never_cache
def create(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    edits = _edits(request, gm, Case())
    typed = edits.typed
    if request.method == "POST" and (
        made := edits.create(gm, "case.create", lambda: _command(gm, typed, typed))
    ):
        return redirect("case", campaign_id, made["case"])
    return library_page(request, gm, None, "case_editor", {"edits": edits})


@require_http_methods(["GET", "POST"])
@never_cache
def one_case(request: HttpRequest, campaign_id: str, case_id: str) -> HttpResponse:
    seat = viewing_seat_or_404(request, campaign_id)
    viewer, posted = Viewer.at(seat), request.method == "POST"
    if posted and not seat.is_gm:
        raise PermissionDenied("Only the GM can do that.")
    case = shown.find_case(viewer, case_id)
    if case is None and posted:
        edits = _edits(request, seat, Case())
        edits.refusal = DELETED
        return library_page(request, seat, None, "case_editor", {"edits": edits})
    if case is None:
        return library_page(request, seat, None, "gone", {})
    if not seat.is_gm:
        briefing = shown.find(viewer, case.briefing_id or "")
        context = {"briefing": briefing and opened.html_of(viewer, briefing)}
        return library_page(request, seat, case, "case", context | contents(request, viewer, case))
    edits = _edits(request, seat, case)
    if posted and edits.save(
        seat, "case.edit", lambda: {"case": case.id, **_command(seat, edits.changed, edits.merged)}
    ):
        return redirect("case", campaign_id, case.id)
    order = [each.id for each in shown.cases(viewer)]
    above = order[order.index(case.id) - 1] if order[0] != case.id else None
    return library_page(
        request,
        seat,
        case,
        "case_editor",
        {"edits": edits, "above": above, **contents(request, viewer, case)},
    )
