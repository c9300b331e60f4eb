from functools import partial

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.accounts.signing_in import visitor, visitor_or_new_guest
from characters.games import game_named
from characters.models import Character
from characters.plumbing import rates
from characters.plumbing.public_address import largest_upload
from rules import NotYourRole, Refusal
from sessions.campaigns.access import seat_or_404, sheet_or_404
from sessions.files import claims
from sessions.files.characters import character_file
from sessions.files.exporting import campaign_file
from sessions.files.receiving import IMPORTS, receive
from sessions.files.unpacking import LARGEST_FILE, MB


@require_safe
def export_campaign(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    return campaign_file(seat_or_404(visitor(request), campaign_id))


@require_safe
def export_character(request: HttpRequest, character_id: str) -> HttpResponseBase:
    person = visitor(request)
    if person is None:
        raise Http404
    try:
        return character_file(person, sheet_or_404(person, character_id))
    except NotYourRole as refusal:
        raise PermissionDenied(str(refusal)) from None


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Campaign or character file",
        help_text=f"Its name ends in .pulsetable.json. Up to {LARGEST_FILE // MB} MB.",
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )


def import_page(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        try:
            return _import(request, form.cleaned_data["file"])
        except Refusal as refusal:
            form.add_error("file", f"{refusal} Nothing was imported.")
    return render(
        request, "files/import.html", {"form": form, "largest": largest_upload(request, LARGEST_FILE)}
    )


def _import(request: HttpRequest, upload: "UploadedFile[bytes]") -> HttpResponse:
    IMPORTS.count_address(request)
    imported = receive(
        upload.chunks(), request.META.get("REMOTE_ADDR", ""), partial(visitor_or_new_guest, request)
    )
    if isinstance(imported, Character):
        messages.success(request, f"{imported.name} is imported.")
        return redirect(imported)
    messages.success(request, f"{imported.campaign.title} is imported, and you are its GM.")
    return redirect("seats", imported.campaign_id)


@never_cache
def claim_page(request: HttpRequest, invite: str) -> HttpResponse:
    """`invite` is the seat's claim key. Like any invite, it lets a newcomer in when sign-ups are closed."""
    if own := claims.claimed_by(visitor(request), invite):
        return redirect(own.campaign)
    seat, refusal = claims.claimable_or_404(invite), None
    if request.method == "POST":
        try:
            person = visitor_or_new_guest(request)
            rates.CREATIONS.count(person.id)
            return redirect(claims.claim(invite, person).campaign)
        except Refusal as refused:
            refusal = str(refused)
    context = {
        "title": seat.campaign.title,
        "game": game_named(seat.campaign.game),
        "name": seat.name,
        "role": seat.role,
        "character": seat.character.name if seat.character else None,
        "refusal": refusal,
    }
    return render(request, "files/claim.html", context)
