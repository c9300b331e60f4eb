"""The browsers in which a person is signed in."""

import re
from contextlib import suppress

from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from characters.models import Device, Person

MOST_LISTED = 50

# The first that matches wins, since most browsers also claim to be those further down.
_BROWSERS = {
    "Messenger or Facebook": "FBAN|FBAV",
    "Instagram": "Instagram",
    "An app's browser": r"; wv\)|^(?!.*Safari/).*AppleWebKit.*Mobile/",
    "Edge": "Edg(A|iOS)?/",
    "Opera": "OPR/",
    "Samsung Internet": "SamsungBrowser/",
    "Firefox": "Firefox/|FxiOS/",
    "Chrome": "Chrome/|CriOS/",
    "Safari": "Safari/",
}
_SYSTEMS = {
    "an iPhone": "iPhone",
    "an iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "a Chromebook": "CrOS",
    "a Mac": "Macintosh",
    "Linux": "Linux",
}


def described(user_agent: str) -> str:
    """Such as `Safari on an iPhone`. Nothing else of the header is kept."""
    browser, system = (
        next((name for name, mark in names.items() if re.search(mark, user_agent[:300])), None)
        for names in (_BROWSERS, _SYSTEMS)
    )
    return (browser or "A browser") + (f" on {system}" if system else "")


def note_use(request: HttpRequest, person: Person) -> None:
    """Writes once a day, and whenever the browser's session is a new one."""
    session, today = request.session, timezone.now().date()
    if session.get("noted") == (note := f"{today} {session.session_key}"):
        return
    # On a full disk, or signed out in this very moment, the page is still worth reading.
    with suppress(DatabaseError), transaction.atomic():
        Device.objects.update_or_create(
            session_id=session.session_key,
            defaults={
                "person": person,
                "name": described(request.headers.get("User-Agent", "")),
                "last_used": today,
            },
        )
        session["noted"] = note


def others(request: HttpRequest, person: Person) -> QuerySet[Device]:
    return person.devices.exclude(session=request.session.session_key)


def still_signed_in(request: HttpRequest, person: Person) -> list[Device]:
    """The others. A password that the host has reset ends sessions, but leaves their rows."""
    lasting = others(request, person).filter(session__expire_date__gt=timezone.now())
    latest = lasting.select_related("session").order_by("-last_used", "-session__expire_date")[:MOST_LISTED]
    current = person.get_session_auth_hash()
    return [device for device in latest if device.session.get_decoded().get(HASH_SESSION_KEY) == current]


def sign_out(devices: QuerySet[Device]) -> None:
    """Deleting a session also closes its sockets."""
    Session.objects.filter(device__in=devices).delete()
