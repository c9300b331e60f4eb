from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.accounts.signing_in import visitor
from sessions.campaigns.access import seat_or_404
from sessions.chronicle import fairness
from sessions.journal.audiences import Viewer


@require_safe
def dice_page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_or_404(visitor(request), campaign_id)
    context = {
        "campaign_id": campaign_id,
        "title": seat.campaign.title,
        "tallies": fairness.tallies(Viewer.at(seat)),
    }
    return render(request, "campaign/dice.html", context)
