from django.contrib.auth import login
from django.http import HttpRequest
from django.utils import timezone

from characters.models import Person
from characters.plumbing import rates


def visitor(request: HttpRequest) -> Person | None:
    if not isinstance(request.user, Person):
        return None
    _keep_signed_in(request)
    return request.user


def sign_in(request: HttpRequest, person: Person) -> None:
    with person.held():
        login(request, person)
    _keep_signed_in(request)


def _keep_signed_in(request: HttpRequest) -> None:
    """A campaign outlasts any cookie. Changing the session once a month sends a fresh one."""
    month = f"{timezone.now():%Y-%m}"
    if request.session.get("renewed") != month:
        request.session["renewed"] = month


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
