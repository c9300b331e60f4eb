"""From the invite link to a seat with a character in it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.accounts.signing_in import visitor, visitor_or_new_guest
from characters.games import builders, game_named
from characters.models import Character
from characters.plumbing import rates
from characters.views.building import builder_page, enrolling
from rules import Refusal
from sessions.actions.naming import RenameSeat
from sessions.actions.seating import SeatCharacter
from sessions.campaigns import membership
from sessions.campaigns.access import invited_to_or_404, seat_or_404
from sessions.campaigns.rulebooks import billing, creation_tables
from sessions.commands.submit import submit_for
from sessions.models import Role, Seat
from sessions.views.forms import JoinForm
from sessions.views.posted import submit_posted
from sessions.views.welcome import introduce_on_arrival


def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    person = visitor(request)
    campaign = invited_to_or_404(person, invite)
    if person and campaign.seats.taken().filter(person=person).exists():
        return redirect(campaign)
    form = JoinForm(
        request.POST if request.method == "POST" else None, initial={"name": person and person.name}
    )
    watching = "watch" in request.POST
    if form.is_valid():
        try:
            person = visitor_or_new_guest(request, form.cleaned_data["name"])
            rates.CREATIONS.count(person.id)
            membership.join(campaign, person, name=form.cleaned_data["name"], watching=watching)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("table" if watching else "choose-character", campaign.id)
    gms = campaign.seats.taken().filter(role=Role.GM).values_list("name", flat=True)
    context = {
        "form": form,
        "title": campaign.title,
        "game": game_named(campaign.game),
        "billing": billing(campaign),
        "pitch": campaign.pitch,
        "gms": list(gms),
        "locked": campaign.locked or campaign.archived,
    }
    return render(request, "campaign/invitation.html", context)


def _playing_seat(request: HttpRequest, campaign_id: str) -> Seat:
    seat = seat_or_404(visitor(request), campaign_id)
    if seat.role == Role.SPECTATOR:
        raise PermissionDenied("Spectators only watch. The GM can make you a player.")
    return seat


def choose_character(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = _playing_seat(request, campaign_id)
    campaign = seat.campaign
    if request.method == "POST":
        renaming = request.POST.get("action") == RenameSeat.action
        if not submit_posted(request, seat) or renaming:
            return redirect(request.path)
        introduce_on_arrival(request, seat)
        return redirect(campaign)
    free = seat.person.characters.filter(game=campaign.game, seat=None, retired=False).order_by("-created_at")
    context = {
        "campaign_id": campaign.id,
        "title": campaign.title,
        "game": game_named(campaign.game),
        "name": seat.name,
        "free": dict(free.values_list("id", "name")),
        "current": seat.character.name if seat.character else None,
    }
    return render(request, "campaign/choose_character.html", context)


def build_character(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = _playing_seat(request, campaign_id)
    campaign = seat.campaign

    def take_seat(character: Character) -> HttpResponse:
        try:
            submit_for(seat, SeatCharacter(), character.id)
        except Refusal as refusal:
            messages.error(request, f"{character.name} is saved, but has no seat yet. {refusal}")
            return redirect(character)
        introduce_on_arrival(request, seat)
        return redirect(campaign)

    return builder_page(
        request,
        builders()[campaign.game],
        tables=creation_tables(campaign, game_named(campaign.game)),
        draft_name=campaign.id,
        finish=enrolling(request, take_seat),
        campaign_id=campaign.id,
        title=campaign.title,
    )
