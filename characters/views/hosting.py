from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from characters.accounts import hosting
from characters.accounts.signing_in import visitor
from characters.models import Host


@never_cache
def host_link(request: HttpRequest, key: str) -> HttpResponse:
    """Only the button uses the link up: a terminal or a browser may fetch it unasked."""
    if request.method == "POST" and hosting.let_in(request, key):
        return redirect("home")
    if host := hosting.opened_by(key).first():
        return render(request, "accounts/host.html", {"host": host.person})
    if (person := visitor(request)) and Host.objects.filter(person=person).exists():
        return redirect("home")
    return render(request, "accounts/host_link_spent.html", status=HTTPStatus.NOT_FOUND)
