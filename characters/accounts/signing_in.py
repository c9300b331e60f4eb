from typing import Any

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from characters.accounts import devices
from characters.models import Person
from characters.plumbing import rates

_REUNITED = (
    "All that was yours before the knock is back. If your old device is lost, sign it out on the “Me” page."
)

both_proven = Signal()
"""A browser that is signed in as `before` has shown the key of `after`. If the two turn out to be one human,
a receiver answers with the person who now has what both had."""


def visitor(request: HttpRequest) -> Person | None:
    if not isinstance(request.user, Person):
        return None
    _keep_signed_in(request, request.user)
    return request.user


def sign_in(request: HttpRequest, person: Person) -> None:
    with person.held():
        login(request, person)
        if request.session.session_key is None:  # It was someone else's, and so has been emptied.
            request.session.save()
    _keep_signed_in(request, person)


def come_back(request: HttpRequest, person: Person) -> None:
    """For whoever has just shown their password or private link."""
    if (before := visitor(request)) and before != person:
        answers: list[tuple[Any, Any]] = both_proven.send(Person, before=before, after=person)
        if reunited := next((answer for _, answer in answers if answer), None):
            sign_in(request, reunited)
            messages.success(request, _REUNITED)
            return
    sign_in(request, person)


def stay_signed_in_alone(request: HttpRequest, person: Person) -> None:
    """After a new password or private link."""
    devices.sign_out(devices.others(request, person))
    request.user = person
    update_session_auth_hash(request, person)
    _keep_signed_in(request, person)


def _keep_signed_in(request: HttpRequest, person: Person) -> None:
    """A campaign outlasts any cookie. Changing the session once a month sends a fresh one."""
    month = f"{timezone.now():%Y-%m}"
    if request.session.get("renewed") != month:
        request.session["renewed"] = month
    devices.note_use(request, person)


def visitor_or_new_guest(request: HttpRequest, name: str = "") -> Person:
    """Nobody needs an account: whoever first does something becomes a guest."""
    person = visitor(request)
    if person is None:
        rates.NEW_GUESTS.count_address(request)
        person = Person.objects.create_guest(name)
        sign_in(request, person)
    elif name and not person.name:
        person.name = name
        Person.objects.filter(pk=person.pk, name="").update(name=name)
    return person
