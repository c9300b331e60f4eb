"""The display for a TV: its page, its pictures, the poll that stands in for its socket, and what a GM asks of it."""

from functools import partial
from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotFound
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from characters.accounts.signing_in import visitor
from characters.plumbing.addresses import shared_link
from rules import Refusal
from sessions.campaigns.access import gm_seat_or_404
from sessions.chronicle import shares
from sessions.commands.table import Table
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.library import images
from sessions.live.display_socket import display_reader
from sessions.live.live_table import LiveTable
from sessions.models import Share
from sessions.table_page import results
from sessions.table_page.display import display_panels
from sessions.table_page.entry_html import render_entries
from sessions.table_page.panels import Panels
from sessions.views.chronicle.visits import at_a_secret_address

RESULTS_HELD = 10
"""One is shown. The others take its place if it is undone."""

_by_its_key = partial(at_a_secret_address, if_gone="display/gone.html")


def _display(key: str) -> Share:
    return shares.share_or_404(key, Share.Kind.DISPLAY)


@require_safe
@_by_its_key
def page(request: HttpRequest, key: str) -> HttpResponse:
    display = _display(key)
    table, public = Table(display.campaign), Viewer.of_the_public(display.campaign_id)
    newest = feed.page(public).entries  # First, so that nothing can fall between the page and its frames.
    context = {
        "key": key,
        "title": table.campaign.title,
        "game": table.game,
        "games": table.games,
        "cursor": newest[-1].id if newest else "",
        "results": render_entries(reversed(results.latest(public, RESULTS_HELD))),
        "panels": display_panels(Panels(table, here=frozenset()), display, {}),
    }
    return render(request, "display/page.html", context)


@require_safe
@_by_its_key
def poll(request: HttpRequest, key: str) -> HttpResponse:
    try:
        display = _display(key)
        reader = display_reader(display, request.GET)
    except feed.UnknownCursor:
        return HttpResponse(status=HTTPStatus.GONE)
    except Http404:
        return HttpResponseNotFound(headers={"Pulsetable-Gone": "revoked"})
    frame = LiveTable(display.campaign_id).frames_for([reader])[0].get(reader)
    if frame is None:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return HttpResponse(frame, content_type="application/json")


@require_safe
@_by_its_key
def picture(request: HttpRequest, key: str, image_id: str) -> HttpResponse:
    return images.serve(request, Viewer.of_the_public(_display(key).campaign_id), image_id)


@require_safe
@_by_its_key
def join_code(request: HttpRequest, key: str) -> HttpResponse:
    """A picture of its own, because only a request knows the address that a phone should use."""
    display = _display(key)
    if not display.invites_until:
        raise Http404
    link = shared_link(request, reverse("invitation", args=[display.join_code]))
    return HttpResponse(link.qr_file, content_type="image/svg+xml")


@require_POST
def direct(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    asks = {"show-code": shares.show_join_code, "end-code": shares.end_join_code, "put-down": shares.put_down}
    try:
        if (ask := asks.get(request.POST.get("do", ""))) is None:
            raise Refusal("The display can't do that. Use one of the buttons here.")
        ask(gm)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("shared-links", campaign_id)
