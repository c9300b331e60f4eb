"""Long jobs that write. SQLite has one writer at a time, so each leaves gaps for every table's commands."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import QuerySet

BATCH = 100

T = TypeVar("T")


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch


@contextmanager
def brief_transaction() -> Iterator[None]:
    """A transaction, then a rest as long as it took: a waiting writer polls, and would miss a shorter gap."""
    with transaction.atomic():
        started = time.monotonic()
        yield
    time.sleep(time.monotonic() - started)


def delete_gradually(rows: QuerySet[Any], at_once: int) -> None:
    while keys := list(rows.values_list("pk", flat=True)[:at_once]):
        with brief_transaction():
            rows.model.objects.filter(pk__in=keys).only("pk").delete()
