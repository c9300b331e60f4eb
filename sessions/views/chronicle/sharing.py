"""Making and revoking links, the stream overlay, and downloads."""

import hashlib
from functools import partial
from http import HTTPStatus

from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.accounts.signing_in import visitor
from characters.plumbing.addresses import shared_link
from rules import Refusal
from sessions.campaigns.access import gm_seat_or_404, seat_or_404
from sessions.chronicle import exports, shares
from sessions.chronicle.chronicle import Chronicle
from sessions.chronicle.discord.webhooks import WebhookState
from sessions.chronicle.overlay import overlay_html
from sessions.models import Share
from sessions.table_page.display import held_up_at
from sessions.views.chronicle.visits import at_a_secret_address


@require_safe
@never_cache
def links_page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Everyone seated may know what is shared, since their words are in it."""
    seat = seat_or_404(visitor(request), campaign_id)
    chronicle = Chronicle.at(seat)
    sessions = {session.id: session for session in chronicle.sessions}
    links = {
        (each.kind, each.session): {
            "share": each,
            "link": shared_link(request, each.get_absolute_url()),
            "session": sessions.get(each.session),
        }
        for each in seat.campaign.shares.order_by("created_at")
    }
    context = {
        "campaign_id": campaign_id,
        "title": seat.campaign.title,
        "game": chronicle.games[0],
        "is_gm": seat.is_gm,
        "whole": links.pop((Share.Kind.LOG, ""), None),
        "display": links.pop((Share.Kind.DISPLAY, ""), None),
        "practice": seat.campaign.practice,
        "held_up": seat.is_gm and held_up_at(seat.campaign_id, seat.campaign.held_up),
        "overlay": links.pop((Share.Kind.OVERLAY, ""), None),
        "webhook": WebhookState.of(campaign_id),
        "of_sessions": list(links.values()),
    }
    return render(request, "log/links.html", context)


@require_POST
def make_link(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    kind = asked if (asked := request.POST.get("kind", "")) in Share.Kind.values else Share.Kind.LOG
    try:
        made = shares.share(gm, kind, request.POST.get("session", ""), library="library" in request.POST)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        if made.session:
            return redirect(reverse("chronicle:recap", args=[campaign_id, made.session]) + "#share")
    return redirect("shared-links", campaign_id)


@require_POST
def revoke_link(request: HttpRequest, campaign_id: str, share_id: str) -> HttpResponse:
    shares.revoke(gm_seat_or_404(visitor(request), campaign_id), share_id)
    messages.success(request, "That link no longer works, for anyone.")
    return redirect("shared-links", campaign_id)


# OBS adds a streamer's own CSS as a <style>, which often brings a web font.
@require_safe
@csp_update({"style-src": [SELF, UNSAFE_INLINE, "https:"], "font-src": [SELF, "https:", "data:"]})
@partial(at_a_secret_address, if_gone="log/overlay.html")  # A stream must never show an error page.
def overlay(request: HttpRequest, key: str) -> HttpResponse:
    """The page asks again every second, with the digest of what it shows."""
    campaign = shares.share_or_404(key, Share.Kind.OVERLAY).campaign
    html = overlay_html(campaign)
    digest = hashlib.blake2s(html.encode(), digest_size=8).hexdigest()
    if "showing" not in request.GET:
        games = Chronicle.of_the_public(campaign).games
        context = {"title": campaign.title, "game": games[0], "games": games, "html": html, "digest": digest}
        return render(request, "log/overlay.html", context)
    if request.GET["showing"] == digest:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return HttpResponse(html, headers={"X-Digest": digest})


@require_safe
@never_cache
def export(request: HttpRequest, campaign_id: str, name: str) -> StreamingHttpResponse:
    return exports.download(Chronicle.at(seat_or_404(visitor(request), campaign_id)), name)
