"""The GM's page for a campaign's Discord webhook."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from characters.accounts.signing_in import visitor
from characters.games import game_named
from rules import Refusal
from sessions.campaigns.access import gm_seat_or_404
from sessions.chronicle.discord import webhooks
from sessions.chronicle.discord.webhooks import WebhookState, WebhookWanted


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@sensitive_post_parameters("url")
def discord_page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm, typed, refusal = gm_seat_or_404(visitor(request), campaign_id), request.POST, None
    webhook = WebhookState.of(campaign_id)
    if request.headers.get("HX-Request"):
        return render(request, "log/parts/webhook.html", {"campaign_id": campaign_id, "webhook": webhook})
    wanted = WebhookWanted(rolls=webhook.rolls, recaps=webhook.recaps, waiting=webhook.waiting)
    if request.method == "POST":
        wanted = WebhookWanted(
            url=typed.get("url", ""),
            rolls="rolls" in typed,
            recaps="recaps" in typed,
            waiting="waiting" in typed,
        )
        try:
            webhooks.connect(gm, wanted)
        except Refusal as refused:
            refusal = refused
        else:
            messages.success(request, "Saved.")
            return redirect("discord", campaign_id)
    elif webhook.state == "off":
        wanted = WebhookWanted()
    context = {
        "campaign_id": campaign_id,
        "title": gm.campaign.title,
        "game": game_named(gm.campaign.game),
        "webhook": webhook,
        "connected": webhook.state != "off",
        "wanted": wanted,
        "refusal": refusal,
    }
    status = HTTPStatus.UNPROCESSABLE_ENTITY if refusal else HTTPStatus.OK
    return render(request, "log/discord.html", context, status=status)


@require_POST
def disconnect(request: HttpRequest, campaign_id: str) -> HttpResponse:
    webhooks.disconnect(gm_seat_or_404(visitor(request), campaign_id))
    messages.success(request, "Nothing more will be posted, and the address is forgotten.")
    return redirect("discord", campaign_id)
