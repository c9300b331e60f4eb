"""A long ledger takes seconds to delete. So a character first passes to a placeholder, out of everyone's reach."""

from django.db import transaction
from django.db.models import QuerySet

from characters.models import Character, LedgerLine, Person
from characters.plumbing.bulk import BATCH, delete_gradually


def discard(characters: QuerySet[Character]) -> str:
    """Returns the placeholder's id, for `erase_people` once this has committed."""
    placeholder = Person.objects.placeholder()
    placeholder.save(force_insert=True)
    characters.update(owner=placeholder, companion=None)
    return placeholder.id


def erase_people(ids: list[str]) -> None:
    """Stand-ins who hold no seat, with their characters."""
    delete_gradually(LedgerLine.objects.filter(character__owner__in=ids), 3 * BATCH)
    with transaction.atomic():
        Character.objects.filter(owner__in=ids).delete()
        Person.objects.filter(pk__in=ids).delete()
