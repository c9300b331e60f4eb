"""Fills a data folder with tables in mid-dive, and prints their seats as JSON.

python -m tests.benchmarks.seed TABLES SPECTATORS ENTRIES
"""

import json
import os
import sys
from uuid import uuid4

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import transaction  # noqa: E402
from django.test import Client  # noqa: E402

from characters.ids import new_id  # noqa: E402
from characters.models import Person, Token  # noqa: E402
from characters.sheets.rows import (  # noqa: E402
    enrol,
    server_dice,
)
from rules.tva import TVA  # noqa: E402
from sessions.campaigns import membership  # noqa: E402
from sessions.commands.submit import submit  # noqa: E402
from sessions.journal import feed  # noqa: E402
from sessions.models import Command, Entry  # noqa: E402
from tests.benchmarks.script import PLAYERS, commands  # noqa: E402

AGENT = {"force": 3, "instinct": 3, "access": 3, "talent": "athletics", "mentor": 6}


def cookie_of(person):
    client = Client()
    client.force_login(person)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def lay_table(number, spectators, entries):
    gm = membership.start_campaign(Person.objects.create_guest("GM"), f"Table {number}", TVA)
    seats = [gm]
    for n in range(PLAYERS):
        player = Person.objects.create_guest(f"Player {n}")
        fields = TVA.character_fields(name=f"Agent {number}-{n}", age=21 + (number + 3 * n) % 15, **AGENT)
        agent = enrol(player, TVA, TVA.create(fields, server_dice(), {}))
        seats.append(membership.join(gm.campaign, player, character=agent.id))
    for n in range(spectators):
        seats.append(membership.join(gm.campaign, Person.objects.create_guest(f"Watcher {n}"), watching=True))
    submit(gm.campaign_id, gm.id, {"id": uuid4(), "action": "tva.start_dive", "title": "The Night Train"})
    if entries:
        write_history(seats, entries)
    return {
        "id": gm.campaign_id,
        "cookies": [cookie_of(seat.person) for seat in seats],
        "token": Token.objects.issue(seats[1].person),
        "cursor": feed.page(feed.Viewer.at(seats[1])).entries[-1].id,
    }


def write_history(seats, entries):
    """One dive is really played. The rest of the log is copies of it."""
    campaign = seats[0].campaign_id
    for seat, fields in commands():
        submit(campaign, seats[seat].id, {"id": uuid4(), **fields})
        if fields["action"] == "tva.start_dive":
            break
    played = list(
        Command.objects.filter(campaign=campaign, action__startswith="tva.").order_by("pk").values()
    )[1:]
    told = list(
        Entry.objects.filter(command__in=[each["id"] for each in played]).order_by("position").values()
    )
    for _ in range((entries - 1) // len(told)):
        copies = {each["id"]: Command(**each | {"id": None, "key": uuid4()}) for each in played}
        Command.objects.bulk_create(copies.values())
        Entry.objects.bulk_create(
            Entry(**each | {"position": None, "id": new_id(), "command_id": copies[each["command_id"]].pk})
            for each in told
        )


if __name__ == "__main__":
    tables, spectators, entries = map(int, sys.argv[1:])
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        print(json.dumps([lay_table(number, spectators, entries) for number in range(tables)]))
