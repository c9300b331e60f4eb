"""People, and what they own."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from characters.ids import new_id, new_secret
from rules import NotYourRole, Refusal
from rules.fields import NAME_LENGTH

MOST_TOKENS = 50


class PersonManager(BaseUserManager["Person"]):
    def create_guest(self, name: str) -> "Person":
        guest = Person(name=name, device_key=new_secret())
        guest.set_unusable_password()
        guest.save(force_insert=True)
        return guest

    def placeholder(self, **fields: str) -> "Person":
        """Unsaved. It holds a seat that has no person, and nobody can sign in as it."""
        return Person(password=make_password(None), **fields)

    def placeholders(self) -> models.QuerySet["Person"]:
        return self.filter(username=None, device_key=None)

    def get_by_natural_key(self, username: str | None) -> "Person":
        return self.get(username=(username or "").casefold())


class Person(AbstractBaseUser):
    """A guest, until they add a username and password."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    username = models.CharField(max_length=NAME_LENGTH, unique=True, null=True, blank=True)
    device_key = models.CharField(max_length=32, unique=True, null=True, blank=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[PersonManager] = PersonManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.username is None

    @contextmanager
    def held(self) -> Iterator["Person"]:
        """The person as they now are, in a transaction in which nobody else changes or deletes them."""
        with transaction.atomic():
            person = Person.objects.select_for_update(no_key=True).filter(pk=self.pk).first()
            if person is None:
                raise NotYourRole("This account has been deleted.")
            yield person


class TokenManager(models.Manager["Token"]):
    def issue(self, person: Person, name: str = "") -> str:
        """The token's text, which is never stored."""
        return self.mint(person, name)[1]

    def mint(self, person: Person, name: str, request_key: str = "") -> "tuple[Token, str]":
        """However often one `request_key` is sent, it makes one token."""
        token_id = _digest(person.pk + request_key)[:16] if request_key else new_id()
        with person.held():
            if self.filter(pk=token_id).exists():
                raise Refusal(
                    "That token is already made, and is not shown again. If you lost it, revoke it."
                )
            if person.tokens.count() >= MOST_TOKENS:
                raise Refusal(f"One person can hold {MOST_TOKENS} tokens at most. Revoke one first.")
            text = f"pt_{new_secret()}"
            return self.create(id=token_id, person=person, name=name, digest=_digest(text)), text

    def find(self, text: str) -> "Token | None":
        return self.select_related("person").filter(digest=_digest(text)).first()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


class Token(models.Model):
    """A key to the API."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    person = models.ForeignKey(Person, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[TokenManager] = TokenManager()


class Device(models.Model):
    """A browser in which a person is signed in. It goes with its session."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    session = models.OneToOneField(Session, models.CASCADE)
    person = models.ForeignKey(Person, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=NAME_LENGTH)
    last_used = models.DateField()


class Host(models.Model):
    """Whoever runs the server, and the single-use link that lets them in. There is one row at most."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    person = models.OneToOneField(Person, models.SET_NULL, null=True, related_name="+")
    link_digest = models.CharField(max_length=64, blank=True)
    link_made_at = models.DateTimeField(default=timezone.now)


class Character(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    owner = models.ForeignKey(Person, models.PROTECT, related_name="characters")
    game = models.CharField(max_length=40)
    name = models.CharField(max_length=NAME_LENGTH)
    sheet = models.JSONField()
    # A character of another game that comes along wherever this one sits.
    companion = models.ForeignKey("self", models.SET_NULL, null=True, related_name="hosts")
    retired = models.BooleanField(default=False)
    # Part of its portrait's address, and new with each upload. Without one, a portrait is drawn from the name.
    portrait_key = models.CharField(max_length=16, blank=True, db_default="", default="")
    created_at = models.DateTimeField(auto_now_add=True)

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.id])


class Portrait(models.Model):
    """A small square WebP, apart from its character so that a live table never loads it."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="portrait")
    content = models.BinaryField()


class Note(models.Model):
    """One box of free text on a sheet. Each is saved apart, so two people can edit two boxes at once."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="notes")
    field = models.CharField(max_length=40)
    text = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "field"], name="one_note_per_field")]


class LedgerLine(models.Model):
    """Never changed once written: a correction is an opposite line."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="ledger")
    currency = models.CharField(max_length=20)
    amount = models.IntegerField()
    reason = models.TextField()
    entry_id = models.CharField(max_length=16, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["character", "currency", "amount"], name="ledger_sums")]
