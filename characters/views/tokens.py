"""A person's keys to the API."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.accounts.signing_in import visitor
from characters.forms import NameField
from characters.ids import new_id
from characters.models import Token
from rules import Refusal


class TokenForm(forms.Form):
    name = NameField(label="What it is for", widget=forms.TextInput({"placeholder": "Dice bot"}))
    # Sent again, as by a reload, the same form makes no second token.
    request_key = forms.CharField(initial=new_id, max_length=16, required=False, widget=forms.HiddenInput)


@never_cache
def tokens_page(request: HttpRequest) -> HttpResponse:
    person = visitor(request)
    if person is None:
        return redirect("log-in")
    form, issued = TokenForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        try:
            # Shown in this answer alone: a redirect would have to store it somewhere.
            _, issued = Token.objects.mint(person, **form.cleaned_data)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        form = TokenForm(initial=None if issued else {"name": form.cleaned_data["name"]})
    tokens = person.tokens.order_by("-created_at").values("id", "name", "created_at")
    return render(request, "accounts/tokens.html", {"form": form, "issued": issued, "tokens": tokens})


@require_POST
def revoke(request: HttpRequest, token_id: str) -> HttpResponse:
    person = visitor(request)
    if person and person.tokens.filter(id=token_id).delete()[0]:
        messages.success(request, "The token is revoked. Whatever used it is locked out.")
    return redirect("tokens")
