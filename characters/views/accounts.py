import logging
from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.views import LoginView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.accounts.forms import AccountForm
from characters.accounts.signing_in import sign_in, visitor
from characters.ids import new_secret
from characters.models import Person
from characters.plumbing import rates
from characters.plumbing.addresses import shared_link

logger = logging.getLogger(__name__)


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    person = visitor(request)
    if person is None:
        return redirect("log-in")
    if not person.is_guest:
        return render(request, "accounts/account.html")

    # The form writes to its instance even when it is invalid, so it gets a copy of its own.
    form = AccountForm(
        request.POST if request.method == "POST" else None, instance=Person.objects.get(pk=person.pk)
    )
    if form.is_valid() and (made := form.make_the_account()):
        request.user = made
        update_session_auth_hash(request, made)
        messages.success(request, "Your account is ready. Log in with it on your other devices.")
        return redirect("home")
    link = shared_link(request, reverse("continue-here", args=[person.device_key]))
    return render(request, "accounts/guest.html", {"form": form, "link": link})


@require_POST
def replace_device_link(request: HttpRequest) -> HttpResponse:
    person = visitor(request)
    if person is None:
        raise Http404
    with person.held() as guest:
        if guest.device_key is None or guest.device_key != person.device_key:
            raise Http404
        guest.device_key = new_secret()
        guest.set_unusable_password()  # a new one, which ends every other device's session
        guest.save(update_fields=["device_key", "password"])
    request.user = guest
    update_session_auth_hash(request, guest)
    messages.success(request, "The old link no longer works, and your other devices are signed out.")
    return redirect("account")


@never_cache
def continue_here(request: HttpRequest, key: str) -> HttpResponse:
    guest = get_object_or_404(Person, device_key=key)
    if guest == visitor(request):
        return redirect("home")
    if request.method == "POST":
        sign_in(request, guest)
        return redirect("home")
    return render(request, "accounts/continue.html", {"name": guest.name})


class LogIn(LoginView):
    template_name = "accounts/log_in.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        rates.LOG_INS.count_address(request)
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        with form.get_user().held():
            return super().form_valid(form)

    def form_invalid(self, form: Any) -> HttpResponse:
        # Not the username: people type their password there by mistake.
        logger.info("A log-in from %s failed", self.request.META.get("REMOTE_ADDR"))
        return super().form_invalid(form)
