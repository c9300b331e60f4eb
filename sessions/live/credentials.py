"""What let a socket in. Whatever revokes one rings the bell, and a sweep stands behind that."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from characters.models import Person, Token
from sessions.live.bell import Ring, ring


class Credential(NamedTuple):
    person_id: str
    key: str
    """A token's id, or a session's key."""
    password: str | None = None
    """A session's: a new password or private link changes this hash."""


def of_token(token: Token) -> Credential:
    return Credential(token.person_id, token.pk)


def of_session(key: str, person: Person) -> Credential:
    return Credential(person.pk, key, person.password)


def revoked(held: Collection[Credential]) -> set[Credential]:
    sessions = {each for each in held if each.password is not None}
    tokens = set(held) - sessions
    standing = {
        *Token.objects.filter(pk__in=[each.key for each in tokens]).values_list("pk", flat=True),
        *Session.objects.filter(pk__in=[each.key for each in sessions]).values_list("pk", flat=True),
    }
    people = Person.objects.filter(pk__in=[each.person_id for each in sessions])
    passwords = dict(people.values_list("pk", "password"))
    replaced = {each for each in sessions if passwords.get(each.person_id) != each.password}
    return replaced | {each for each in held if each.key not in standing}


@receiver(post_delete, sender=Token)
def _token_deleted(instance: Token, **signal: Any) -> None:
    _have_sockets_checked(instance.person_id)


@receiver(post_delete, sender=Session)
def _logged_out(instance: Session, **signal: Any) -> None:
    if person_id := instance.get_decoded().get(SESSION_KEY):
        _have_sockets_checked(person_id)


@receiver(post_save, sender=Person)
def _password_saved(instance: Person, created: bool, update_fields: Any, **signal: Any) -> None:
    if not created and "password" in (update_fields or ["password"]):
        _have_sockets_checked(instance.pk)


def _have_sockets_checked(person_id: str) -> None:
    transaction.on_commit(lambda: ring(Ring.SIGNED_OUT, person_id), robust=True)
