"""Uploading a portrait, and serving it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from characters.accounts.signing_in import visitor
from characters.models import Portrait
from rules import Refusal
from sessions.campaigns.access import sheet_or_404
from sessions.campaigns.sheets import portraits

_A_YEAR = 365 * 24 * 60 * 60


@require_POST
def change_portrait(request: HttpRequest, character_id: str) -> HttpResponse:
    access = sheet_or_404(visitor(request), character_id)
    if not access.private:
        raise PermissionDenied("That is for the character's owner and their GM.")
    try:
        if "remove" in request.POST:
            portraits.replace(access, None)
        elif "file" in request.FILES:
            portraits.replace(access, request.FILES.getlist("file")[0])
        else:
            messages.error(request, "Choose a picture first.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(access.character)


@require_safe
@cache_control(private=True, max_age=_A_YEAR, immutable=True)
def portrait(request: HttpRequest, character_id: str, key: str) -> HttpResponse:
    """Its address is the key, so that a screen with no seat can show it too."""
    found = get_object_or_404(Portrait, character_id=character_id, character__portrait_key=key)
    return HttpResponse(found.content, "image/webp")
