"""Where a seat turns its notifications on and off, for the browser that asks."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from characters.accounts.signing_in import visitor
from characters.games import game_named
from rules import Refusal
from sessions.campaigns.access import seat_or_404
from sessions.notifications import subscriptions
from sessions.notifications.subscriptions import SubscriptionForm, Topic


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def notifications_page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat, log_in = seat_or_404(visitor(request), campaign_id), request.session.session_key or ""
    site = subscriptions.lasting_site()
    present = subscriptions.of_browser(seat, log_in).filter(site=site).first()
    chosen, refusal = present.topics if present else Topic.values, ""
    if request.method == "POST":
        form, chosen = SubscriptionForm(request.POST), request.POST.getlist("topics")
        try:
            if not form.is_valid():
                raise Refusal(str(next(iter(form.errors.values()))[0]))
            subscriptions.subscribe(seat, log_in, form.cleaned_data)
        except Refusal as refused:
            refusal = str(refused)
        else:
            messages.success(request, "Saved." if present else "A first notification is on its way.")
            return redirect("notifications", campaign_id)
    context = {
        "campaign_id": campaign_id,
        "title": seat.campaign.title,
        "game": game_named(seat.campaign.game),
        "site": site,
        "server_key": site and subscriptions.server_key(),
        "subscription": present,
        "topics": Topic,
        "chosen": chosen,
        "refusal": refusal,
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if refusal else HTTPStatus.OK
    return render(request, "phones/notifications.html", context, status=status)


@require_POST
def turn_off(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_or_404(visitor(request), campaign_id)
    subscriptions.of_browser(seat, request.session.session_key or "").delete()
    messages.success(request, "This table will not notify this device.")
    return redirect("notifications", campaign_id)
