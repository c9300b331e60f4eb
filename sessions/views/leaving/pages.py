"""The pages from which people take their things, and go."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.accounts.signing_in import visitor
from characters.games import game_named
from characters.plumbing import rates
from rules import Refusal
from sessions.campaigns.access import gm_seat_or_404, seat_or_404, sheet_or_404
from sessions.campaigns.leaving import accounts, campaigns, characters
from sessions.views.leaving.forms import PasswordToConfirm, TypeToConfirm

_CONFIRMATION = "delete"


@never_cache
def campaign_page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Posting to it deletes the campaign."""
    posted = request.POST if request.method == "POST" else None
    seat = (seat_or_404 if posted is None else gm_seat_or_404)(visitor(request), campaign_id)
    campaign, form = seat.campaign, TypeToConfirm(_CONFIRMATION, posted)
    if form.is_valid():
        campaigns.delete(seat)
        messages.success(request, f"{campaign.title} is deleted.")
        return redirect("home")
    context = {
        "campaign_id": campaign_id,
        "title": campaign.title,
        "game": game_named(campaign.game),
        "archived": campaign.archived,
        "is_gm": seat.is_gm,
        "only_gm": campaigns.is_the_only_gm(seat),
        "last_one": not campaigns.company(seat).exists(),
        "character": seat.character.name if seat.character else None,
        "form": form,
    }
    return render(request, "files/campaign.html", context)


@require_POST
def archive(request: HttpRequest, campaign_id: str, archived: bool) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    rates.COMMANDS.count(gm.id)
    campaigns.set_archived(gm, archived)
    return redirect("campaign-files", campaign_id)


@require_POST
def leave(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = seat_or_404(visitor(request), campaign_id)
    title = seat.campaign.title
    try:
        campaigns.leave(seat)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("campaign-files", campaign_id)
    messages.success(request, f"You have left {title}.")
    return redirect("home")


@never_cache
def character_page(request: HttpRequest, character_id: str) -> HttpResponse:
    """Posting to it deletes the character."""
    access = sheet_or_404(visitor(request), character_id)
    character = access.character
    form = TypeToConfirm(_CONFIRMATION, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            characters.delete(access)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, f"{character.name} is deleted.")
            return redirect("home")
    context = {
        "character_id": character_id,
        "title": character.name,
        "game": game_named(character.game),
        "owned": access.owned,
        "private": access.private,
        "retired": character.retired and not access.seat,
        "table": access.seat.campaign.title if access.seat else None,
        "form": form,
    }
    return render(request, "files/character.html", context)


@require_POST
def retire(request: HttpRequest, character_id: str, retired: bool) -> HttpResponse:
    try:
        characters.set_retired(sheet_or_404(visitor(request), character_id), retired)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("character-files", character_id)


@never_cache
def account_page(request: HttpRequest) -> HttpResponse:
    person = visitor(request)
    if person is None:
        return redirect("log-in")
    posted = request.POST if request.method == "POST" else None
    if posted is not None:
        rates.LOG_INS.count_address(request)
    form = TypeToConfirm(_CONFIRMATION, posted) if person.is_guest else PasswordToConfirm(person, posted)
    if form.is_valid():
        accounts.delete(person)
        logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("home")
    context = {
        "form": form,
        "partings": accounts.partings(person),
        "characters": dict(person.characters.order_by("created_at").values_list("id", "name")),
    }
    return render(request, "accounts/delete.html", context)
