from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters.accounts.signing_in import visitor
from rules import Refusal
from sessions.campaigns.access import gm_seat_or_404
from sessions.files.cases.importing import Imported
from sessions.files.cases.starters import add_drafted_case, add_shipped_case
from sessions.files.receiving import IMPORTS
from sessions.models import Seat


@require_POST
def ship_case(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return _open(request, campaign_id, add_shipped_case, "read-case")


@require_POST
def roll_case(request: HttpRequest, campaign_id: str) -> HttpResponse:
    return _open(request, campaign_id, add_drafted_case, "case")


def _open(request: HttpRequest, campaign_id: str, add: Callable[[Seat], Imported], page: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    try:
        IMPORTS.count_address(request)
        return redirect(page, campaign_id, add(gm).case)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("library", campaign_id)
