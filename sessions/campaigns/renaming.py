"""A person's new name follows them to the tables where they went by the old one."""

from contextlib import suppress
from typing import Any

from django.dispatch import receiver

from characters.accounts.names import renamed
from characters.models import Person
from rules import Refusal
from sessions.actions.naming import RenameSeat
from sessions.commands.submit import submit_for


@receiver(renamed)
def _rename_seats(person: Person, was: str, **signal: Any) -> None:
    for seat in person.seats.taken().filter(name=was, campaign__archived=False):
        with suppress(Refusal):  # Someone there has that name already.
            submit_for(seat, RenameSeat(name=person.name))
