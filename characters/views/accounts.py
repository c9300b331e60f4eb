import logging
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import LoginView
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.accounts import devices, names
from characters.accounts.forms import AccountForm, NameForm, PasswordForm, PastedLinkForm, UsernameForm
from characters.accounts.signing_in import come_back, stay_signed_in_alone, visitor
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
    # The page has several forms. Each names what it changes, but for the one that makes an account.
    change = request.POST.get("change", "account") if request.method == "POST" else None
    forms = _forms(person, {change: request.POST})
    if change in forms:
        rates.ACCOUNT_CHANGES.count(person.id)
        if forms[change].is_valid() and (done := _carry_out(request, person, forms[change])):
            messages.success(request, done)
            return redirect("home" if change == "account" else "account")
    context = {
        "forms": forms,
        "this_device": devices.described(request.headers.get("User-Agent", "")),
        "devices": devices.still_signed_in(request, person),
    }
    if not person.is_guest:
        return render(request, "accounts/account.html", context)
    link = shared_link(request, reverse("continue-here", args=[person.device_key]))
    return render(request, "accounts/guest.html", context | {"link": link})


def _forms(person: Person, sent: dict[str | None, QueryDict]) -> dict[str, BaseForm]:
    name = NameForm(sent.get("name"), initial={"name": person.name})
    if person.is_guest:
        # The form writes to its instance even when it is invalid, so it gets a copy of its own.
        return {
            "name": name,
            "account": AccountForm(sent.get("account"), instance=Person.objects.get(pk=person.pk)),
        }
    return {
        "name": name,
        "username": UsernameForm(person, sent.get("username")),
        "password": PasswordForm(person, sent.get("password")),
    }


def _carry_out(request: HttpRequest, person: Person, form: BaseForm) -> str | None:
    """What to tell them. None, with an error on the form, if it could not be done."""
    match form:
        case NameForm():
            names.rename(person, form.cleaned_data["name"])
            return f"You are now {person.name}."
        case UsernameForm() if form.change():
            return "Your username is changed."
        case PasswordForm():
            stay_signed_in_alone(request, form.change())
            return "Your password is changed, and your other devices are signed out."
        case AccountForm() if made := form.make_the_account():
            stay_signed_in_alone(request, made)
            return "Your account is ready. Log in with it on your other devices."
    return None


def _person_or_404(request: HttpRequest) -> Person:
    if person := visitor(request):
        return person
    raise Http404


@require_POST
def sign_out_others(request: HttpRequest) -> HttpResponse:
    """All of them, or the `device` that is named."""
    others = devices.others(request, _person_or_404(request))
    if chosen := request.POST.get("device"):
        others = others.filter(id=chosen) if chosen.isalnum() else others.none()
    devices.sign_out(others)
    messages.success(
        request, "That device is signed out." if chosen else "Your other devices are signed out."
    )
    return redirect("account")


@require_POST
def replace_device_link(request: HttpRequest) -> HttpResponse:
    person = _person_or_404(request)
    with person.held() as guest:
        if guest.device_key is None or guest.device_key != person.device_key:
            raise Http404
        guest.device_key = new_secret()
        guest.set_unusable_password()  # a new one, which ends every other device's session
        guest.save(update_fields=["device_key", "password"])
    stay_signed_in_alone(request, guest)
    messages.success(request, "The old link no longer works, and your other devices are signed out.")
    return redirect("account")


@never_cache
def continue_here(request: HttpRequest, key: str) -> HttpResponse:
    guest = get_object_or_404(Person, device_key=key)
    if guest == visitor(request):
        return redirect("home")
    if request.method == "POST":
        come_back(request, guest)
        return redirect("home")
    return render(request, "accounts/continue.html", {"name": guest.name})


class LogIn(LoginView):
    """By password, or by a pasted private link."""

    template_name = "accounts/log_in.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return {"link_form": PastedLinkForm()} | super().get_context_data(**context)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        rates.LOG_INS.count_address(request)
        if "link" not in request.POST:
            return super().post(request, *args, **kwargs)
        pasted = PastedLinkForm(request.POST)
        if pasted.is_valid():
            return self._let_in(pasted.guest)
        return self.render_to_response(self.get_context_data(form=self.get_form_class()(), link_form=pasted))

    def form_valid(self, form: Any) -> HttpResponse:
        return self._let_in(form.get_user())

    def _let_in(self, person: Person) -> HttpResponse:
        come_back(self.request, person)
        return redirect(self.get_success_url())

    def form_invalid(self, form: Any) -> HttpResponse:
        # Not the username: people type their password there by mistake.
        logger.info("A log-in from %s failed", self.request.META.get("REMOTE_ADDR"))
        return super().form_invalid(form)
