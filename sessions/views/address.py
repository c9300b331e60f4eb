"""What a GM must know of the tunnel that `serve --share` keeps: that it is down, or that their invite is out of date."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.accounts.signing_in import visitor
from characters.plumbing.addresses import SharedLink
from characters.plumbing.public_address import public_address
from sessions.campaigns.access import gm_seat_or_404


def note_invite_seen(request: HttpRequest, campaign_id: str, link: SharedLink) -> None:
    if link.public and link.public.moved:
        request.session[f"invite:{campaign_id}"] = link.public.origin


@require_safe
@never_cache
def address_news(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """A page that shows the invite says at which address, in `shown`."""
    gm_seat_or_404(visitor(request), campaign_id)
    address, news = public_address(), None
    if address and address.up:
        seen = request.session.get(f"invite:{campaign_id}") if address.moved else address.origin
        if request.GET.get("shown", seen) != address.origin:
            news = "moved" if address.moved else "opened"
    elif settings.TUNNEL_FILE:
        news = "down"
    return render(request, "campaign/parts/address_news.html", {"campaign_id": campaign_id, "news": news})
