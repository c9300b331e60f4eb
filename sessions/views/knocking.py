"""The invite's way back into a seat: the old private link, a password, or a knock."""

from contextlib import suppress
from http import HTTPStatus

from django.contrib.auth.forms import AuthenticationForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from characters.accounts.forms import PastedLinkForm
from characters.accounts.signing_in import visitor, visitor_or_new_guest
from characters.games import game_named
from characters.models import Person
from characters.plumbing import rates
from rules import Refusal
from sessions.campaigns import knocking
from sessions.campaigns.access import gm_seat_or_404, invited_to_or_404
from sessions.live import presence
from sessions.models import Campaign, Knock, Role


@never_cache
def way_back(request: HttpRequest, invite: str) -> HttpResponse:
    person = visitor(request)
    if "HX-Request" in request.headers:
        return _whether_to_wait_on(person, invite)
    campaign, problem = invited_to_or_404(person, invite), ""
    if person and campaign.seats.taken().filter(person=person).exists():
        return redirect(campaign)
    if request.method == "POST":
        try:
            _knock_or_take_back(request, campaign)
        except Refusal as refusal:
            problem = str(refusal)
        else:
            return redirect("way-back", invite)
    context = {"title": campaign.title, "game": game_named(campaign.game), "invite": invite}
    if not problem and (knock := _waiting(person, campaign)):
        return render(request, "campaign/knocking.html", context | {"knock": knock})
    form = AuthenticationForm()
    form.fields["username"].widget.attrs.pop("autofocus")
    seats = campaign.seats.open_to_knocks().order_by("name")
    context |= {
        "problem": problem or _what_became_of_the_knock(person, campaign),
        "players": dict(seats.filter(role=Role.PLAYER).values_list("id", "name")),
        "spectators": dict(seats.filter(role=Role.SPECTATOR).values_list("id", "name")),
        "link_form": PastedLinkForm(),
        "form": form,
    }
    return render(request, "campaign/way_back.html", context)


def _knock_or_take_back(request: HttpRequest, campaign: Campaign) -> None:
    if "take_back" not in request.POST:
        rates.KNOCKS.count_address(request)
        seat = knocking.seat_to_knock_for(campaign, request.POST.get("seat", ""))
        knocking.knock(campaign, visitor_or_new_guest(request, seat.name), seat.id)
    elif person := visitor(request):
        knocking.take_back(campaign, person)


def _waiting(person: Person | None, campaign: Campaign) -> Knock | None:
    return Knock.objects.waiting_at(campaign).filter(person=person).first() if person else None


def _whether_to_wait_on(person: Person | None, invite: str) -> HttpResponse:
    """For the waiting page, which asks every second or two. Whatever has happened, loading it again shows."""
    with suppress(Http404):
        if _waiting(person, invited_to_or_404(person, invite)):
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return HttpResponseClientRefresh()


def _what_became_of_the_knock(person: Person | None, campaign: Campaign) -> str:
    knock = person.knocks.filter(seat__campaign=campaign).first() if person else None
    if knock is None:
        return ""
    if knock.turned_away:
        return "The GM did not let you in. Talk to them before you knock again."
    return "Your knock was not answered. Ask the GM to open the table, and knock again."


@require_safe
@never_cache
def knocks(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """For the page of the invite, where a GM who has just sent a new link is likely to be."""
    campaign = gm_seat_or_404(visitor(request), campaign_id).campaign
    waiting = list(Knock.objects.waiting_at(campaign))
    here = presence.here([knock.seat_id for knock in waiting])
    context = {"campaign_id": campaign_id, "knocks": [(knock, knock.seat_id in here) for knock in waiting]}
    return render(request, "campaign/parts/knocks.html", context)
