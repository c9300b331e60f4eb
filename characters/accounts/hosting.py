"""The host's single-use link. Every tunnel and proxy connects from this computer, so an address can't stand for it."""

from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from characters.accounts.signing_in import sign_in, visitor_or_new_guest
from characters.ids import new_secret
from characters.models import Host

LINK_LASTS = timedelta(hours=24)


def new_key() -> str:
    """It replaces the one before, and is never stored."""
    key = new_secret()
    Host.objects.update_or_create(
        id=1, defaults={"link_digest": _digest(key), "link_made_at": timezone.now()}
    )
    return key


def opened_by(key: str) -> QuerySet[Host]:
    return Host.objects.filter(link_digest=_digest(key), link_made_at__gt=timezone.now() - LINK_LASTS)


@transaction.atomic
def let_in(request: HttpRequest, key: str) -> bool:
    """The first use makes this browser's person the host. Later ones sign in as them."""
    host = opened_by(key).select_for_update().first()
    if host is None:
        return False
    if host.person:
        sign_in(request, host.person)
    else:
        host.person = visitor_or_new_guest(request)
    host.link_digest = ""
    host.save()
    return True


def _digest(key: str) -> str:
    return sha256(key.encode()).hexdigest()
