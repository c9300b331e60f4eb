"""Campaigns and their seats."""

import secrets
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.ids import new_id
from characters.models import Character, Person
from rules.fields import NAME_LENGTH, PITCH_LENGTH, TITLE_LENGTH


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    title = models.CharField(max_length=TITLE_LENGTH)
    game = models.CharField(max_length=40)
    pitch = models.CharField(max_length=PITCH_LENGTH, blank=True, db_default="", default="")  # on the invite
    practice = models.BooleanField(default=False)
    tour_step = models.PositiveSmallIntegerField(null=True, blank=True)  # while a practice table is guided
    invite = models.CharField(max_length=16, unique=True, default=new_id)
    invite_made_at = models.DateTimeField(default=timezone.now)
    locked = models.BooleanField(default=False)  # against new joiners
    knocked_until = models.DateTimeField(null=True, blank=True)  # so that a quiet door costs no query
    archived = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)  # by the X-card
    spotlight = models.CharField(max_length=16, blank=True, db_default="", default="")  # a character
    held_up = models.CharField(max_length=16, blank=True, db_default="", default="")  # a prop, on the display
    players_enter_dice = models.BooleanField(default=False)
    # An evening's session is a named range of the log. Play needs no open one.
    sessions_opened = models.PositiveIntegerField(default=0)
    open_session = models.CharField(max_length=TITLE_LENGTH, blank=True)
    next_session = models.DateTimeField(null=True, blank=True)
    # Other games whose actions the seats' companions may use.
    guest_games = models.JSONField(default=list)
    # These three are keyed by game.
    scenes = models.JSONField(default=dict)
    house_rules = models.JSONField(default=dict)
    tables = models.JSONField(default=dict)
    # Raising it is what locks the campaign. It counts secrets too, so it never leaves the server.
    revision = models.PositiveBigIntegerField(default=0)
    # What props, lines and veils are cached by, on the server only. Random, so that a restore can't repeat one.
    props_revision = models.CharField(max_length=16, default=new_id)
    created_at = models.DateTimeField(auto_now_add=True)

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @property
    def upcoming(self) -> datetime | None:
        """The next date, until that evening is well under way."""
        at = self.next_session
        return at if at and timezone.now() < at + timedelta(hours=3) else None

    def hold_up(self, prop_id: str) -> None:
        if self.held_up != prop_id:
            self.held_up = prop_id
            self.save(update_fields=["held_up"])

    def note_props_changed(self) -> None:
        self.props_revision = new_id()
        self.save(update_fields=["props_revision"])


class Role(models.TextChoices):
    GM = "gm", "GM"
    PLAYER = "player"
    SPECTATOR = "spectator"


def new_dice_secret() -> str:
    return secrets.token_hex(32)


def new_dice_secrets() -> dict[str, str]:
    return {audience: new_dice_secret() for audience in ("table", "gm", "blind", "self")}


class SeatQuerySet(models.QuerySet["Seat"]):
    def taken(self) -> "SeatQuerySet":
        return self.filter(removed_at=None)

    def given_up(self) -> "SeatQuerySet":
        """Left or removed, and not carried on by a knock."""
        return self.exclude(removed_at=None).filter(succession=None)

    def awaiting_reunion(self) -> "SeatQuerySet":
        """Begun by a knock for a seat that is still another person's."""
        another = models.Q(origin__isnull=False) & ~models.Q(origin__old__person=models.F("person"))
        return self.taken().filter(another).exclude(origin__old__person__in=Person.objects.placeholders())

    def open_to_knocks(self) -> "SeatQuerySet":
        """An imported seat has a link of its own, which brings its secrets too."""
        return self.taken().exclude(role=Role.GM).filter(claim_key=None)


class Seat(models.Model):
    """A person's place in a campaign. A removed seat is kept, because the log refers to it."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    person = models.ForeignKey(Person, models.PROTECT, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH)
    role = models.CharField(max_length=20, choices=Role)
    character = models.OneToOneField(Character, models.SET_NULL, null=True, related_name="seat")
    created_at = models.DateTimeField(auto_now_add=True)
    # For the next roll to each audience. Only their hashes leave the server.
    dice_secrets = models.JSONField(default=new_dice_secrets)
    saved_rolls = models.JSONField(default=list)
    hand_raised = models.BooleanField(db_default=False, default=False)
    read_position = models.PositiveBigIntegerField(default=0)
    # On an imported seat: whoever opens this link takes it over.
    claim_key = models.CharField(max_length=32, unique=True, null=True, blank=True)
    # The link, once used. It still leads its own person to the table.
    used_claim_key = models.CharField(max_length=32, blank=True, db_default="", default="")
    removed_at = models.DateTimeField(null=True)

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "person"], condition=models.Q(removed_at=None), name="one_seat_at_a_time"
            )
        ]

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def plays(self) -> bool:
        return self.role != Role.SPECTATOR

    def ids_of_its_person(self) -> list[str]:
        """Of all the seats that they have had at this table. A knock gives them a new one."""
        if not hasattr(self, "origin"):
            return [self.id]
        theirs = Seat.objects.filter(campaign=self.campaign_id, person=self.person_id)
        return list(theirs.order_by("created_at").values_list("id", flat=True))
