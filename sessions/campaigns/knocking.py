"""Asking the GM for a seat back, with only the invite."""

import secrets
from datetime import timedelta

from django.utils import timezone

from characters.models import Person
from rules import Refusal
from sessions.campaigns.access import invited_to_or_404
from sessions.commands.submit import locked
from sessions.models import Campaign, Knock, Seat

KNOCK_LASTS = timedelta(minutes=10)
MOST_KNOCKS = 12

# Each is easy to say on a call, and sounds like no other here.
_WORDS = """
    acorn almond anchor apron badger bamboo banjo barrel beetle biscuit blanket bridge bucket cactus camel candle
    canyon carrot castle cherry chimney circus cobweb comet compass copper crayon cricket dolphin domino dragon
    eagle elbow engine falcon feather ferry forest fossil garlic giraffe glacier guitar hammock harbour hedgehog
    helmet honey igloo island jacket jigsaw jungle kettle kitten koala ladder lantern lemon lizard lobster magnet
    mango marble meadow mirror muffin mushroom napkin noodle nutmeg ocean olive onion orchid ostrich otter oyster
    panda peanut pebble pencil penguin piano pillow pirate planet pretzel pumpkin puzzle pyramid rabbit radish
    rainbow ribbon robot rocket saddle salmon scarecrow shovel spider spinach squirrel statue sunset teapot
    thunder tiger tomato tractor trumpet tulip tunnel turtle umbrella unicorn velvet violin volcano waffle walrus
    whistle window wizard yogurt zebra zipper
""".split()  # noqa: SIM905


def seat_to_knock_for(campaign: Campaign, seat_id: str) -> Seat:
    seat = campaign.seats.open_to_knocks().filter(id=seat_id).first() if seat_id.isalnum() else None
    if seat is None:
        raise Refusal("That seat can't be knocked for. It may have ended just now: choose again.")
    return seat


def knock(invited_to: Campaign, person: Person, seat_id: str) -> Knock:
    """A person has one knock at a table. Sent again while it waits, it keeps its word."""
    with person.held(), locked(invited_to.id) as campaign:
        invited_to_or_404(person, invited_to.invite)
        seat = seat_to_knock_for(campaign, seat_id)
        if own := campaign.seats.taken().filter(person=person).first():
            raise Refusal(f"You already sit at this table, as {own.name}.")
        if same := Knock.objects.waiting_at(campaign).filter(person=person, seat=seat).first():
            return same
        person.knocks.filter(seat__campaign=campaign).delete()
        in_use = set(Knock.objects.waiting_at(campaign).values_list("word", flat=True))
        if len(in_use) >= MOST_KNOCKS:
            raise Refusal(
                f"{MOST_KNOCKS} knocks are waiting for the GM already. Try again once one is answered."
            )
        campaign.knocked_until = timezone.now() + KNOCK_LASTS
        campaign.save(update_fields=["knocked_until"])
        word = secrets.choice([each for each in _WORDS if each not in in_use])
        return person.knocks.create(seat=seat, word=word, expires_at=campaign.knocked_until)


def take_back(campaign: Campaign, person: Person) -> None:
    with locked(campaign.id):
        person.knocks.filter(seat__campaign=campaign).delete()
