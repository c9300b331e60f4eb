"""Clearing what nobody will come back for."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from asgiref.sync import sync_to_async
from django.contrib.sessions.backends.db import SessionStore
from django.core.cache import cache
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from characters.models import Character, Device, Person, Token
from characters.sheets.erasing import erase_people
from sessions.commands.submit import locked
from sessions.commands.table import NotSeated
from sessions.models import Campaign, Command, Knock

logger = logging.getLogger(__name__)

PRACTICE_LASTS = timedelta(days=7)
EMPTY_GUEST_LASTS = timedelta(days=30)
_TIDY_EVERY_SECONDS = 60 * 60
_GUESTS_AT_ONCE = 200


# On a thread of its own, because every socket's commands share the usual one.
@sync_to_async(thread_sensitive=False)
def tidy_if_due() -> None:
    """One worker does it for all."""
    if cache.add("tidied", True, _TIDY_EVERY_SECONDS):
        try:
            tidy(timezone.now())
        finally:
            connection.close()


def tidy(now: datetime) -> None:
    tables = _clear_practice_tables(now - PRACTICE_LASTS)
    _clear_ownerless_characters(now - PRACTICE_LASTS)
    Knock.objects.filter(expires_at__lt=now).delete()
    guests = _clear_empty_guests(now - EMPTY_GUEST_LASTS)
    SessionStore.clear_expired()
    if tables or guests:
        logger.info("Cleared %s abandoned practice tables and %s guests who own nothing", tables, guests)


def _clear_practice_tables(since: datetime) -> int:
    recent = Command.objects.filter(campaign=OuterRef("pk"), at__gte=since)
    abandoned = Campaign.objects.filter(~Exists(recent), practice=True, created_at__lt=since)
    ids = list(abandoned.values_list("pk", flat=True))
    for campaign_id in ids:
        with suppress(NotSeated), locked(campaign_id) as campaign:
            if abandoned.filter(pk=campaign_id).exists():
                _delete_with_its_stand_ins(campaign)
    return len(ids)


def _delete_with_its_stand_ins(campaign: Campaign) -> None:
    never_signed_in = Person.objects.filter(username=None, last_login=None, tokens=None)
    seated = list(never_signed_in.filter(seats__campaign=campaign).values_list("pk", flat=True))
    campaign.delete()
    Character.objects.filter(owner__in=seated, owner__seats=None).delete()
    _guests_who_own_nothing().filter(pk__in=seated).delete()


def _clear_ownerless_characters(since: datetime) -> None:
    """Those whose import or deletion was cut short."""
    holding_one = (
        Person.objects.placeholders().filter(seats=None, created_at__lt=since).exclude(characters=None)
    )
    erase_people(list(holding_one.values_list("pk", flat=True)))


def _guests_who_own_nothing() -> QuerySet[Person]:
    """Any row that points at a person, other than a token or a device, is something of theirs."""
    guests = Person.objects.filter(username=None)
    for relation in Person._meta.get_fields(include_hidden=True):
        if relation.auto_created and not relation.concrete and relation.related_model not in (Token, Device):
            theirs = {relation.remote_field.name: OuterRef("pk")}  # type: ignore[union-attr]
            guests = guests.filter(~Exists(relation.related_model._base_manager.filter(**theirs)))  # type: ignore[union-attr]
    return guests


def _clear_empty_guests(since: datetime) -> int:
    stale = _guests_who_own_nothing().filter(created_at__lt=since).exclude(last_login__gte=since)
    cleared = 0
    while ids := list(stale.values_list("pk", flat=True)[:_GUESTS_AT_ONCE]):
        with transaction.atomic():
            stale.filter(pk__in=ids).delete()
        cleared += len(ids)
    return cleared
