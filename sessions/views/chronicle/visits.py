"""The chronicle's pages are the same from a seat and by a shared link. Only the reader differs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any
from uuid import uuid4

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from characters.accounts.signing_in import visitor
from sessions.campaigns.access import seat_or_404
from sessions.chronicle.chronicle import Chronicle, NotInChronicle
from sessions.chronicle.shares import chronicle_or_404
from sessions.journal.feed import UnknownCursor
from sessions.models import Seat

View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class Visit:
    request: HttpRequest
    door: str
    """The campaign's id, or the key of a shared link."""
    chronicle: Chronicle
    seat: Seat | None

    @property
    def namespace(self) -> str:
        return "chronicle" if self.seat else "shared"

    def url(self, name: str, *parts: str) -> str:
        return reverse(f"{self.namespace}:{name}", args=[self.door, *parts])

    def render(self, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
        chronicle = self.chronicle
        common = {
            "base": "page.html" if self.seat else "log/public.html",
            "door": self.door,
            "campaign_id": chronicle.campaign.id if self.seat else None,
            "title": chronicle.campaign.title,
            "game": chronicle.games[0],
            "games": chronicle.games,
            "is_gm": chronicle.viewer.is_gm,
            "one_session": bool(chronicle.only_session),
            "shares_library": not self.seat and chronicle.with_library,
            "upcoming": chronicle.campaign.upcoming if self.seat else None,
            "schedule_id": uuid4(),
            "preview_url": self.request.build_absolute_uri(self.url("preview")),
        }
        return render(self.request, template, common | context, status=status)


def at_a_secret_address(view: View, if_gone: str = "log/gone.html") -> View:
    """The address is the secret: no other site is told it, and no cache or search engine keeps the page."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: str) -> HttpResponse:
        try:
            response = view(request, **parts)
        except Http404:
            response = render(request, if_gone, status=404)
        response["Referrer-Policy"], response["X-Robots-Tag"] = "no-referrer", "noindex, nofollow"
        return response

    return never_cache(guarded)


def from_a_seat_or_a_link(page: Callable[..., HttpResponse]) -> View:
    def show(visit: Visit, parts: dict[str, str]) -> HttpResponse:
        try:
            return page(visit, **parts)
        except (NotInChronicle, UnknownCursor):
            raise Http404 from None

    @at_a_secret_address
    def by_link(request: HttpRequest, door: str, **parts: str) -> HttpResponse:
        return show(Visit(request, door, chronicle_or_404(door), None), parts)

    @never_cache
    def view(request: HttpRequest, door: str, **parts: str) -> HttpResponse:
        if request.resolver_match and request.resolver_match.namespace == "shared":
            return by_link(request, door=door, **parts)
        seat = seat_or_404(visitor(request), door)
        return show(Visit(request, door, Chronicle.at(seat), seat), parts)

    return view
