"""Ways for people without a seat to follow what the whole table saw."""

from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.ids import new_id, new_secret
from sessions.models.campaigns import Campaign
from sessions.models.props import Prop

JOIN_CODE_LASTS = timedelta(minutes=10)


class Share(models.Model):
    class Kind(models.TextChoices):
        LOG = "log"
        OVERLAY = "overlay"
        DISPLAY = "display"

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    key = models.CharField(max_length=32, unique=True, default=new_secret)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="shares")
    kind = models.CharField(max_length=10, choices=Kind)
    session = models.CharField(max_length=36, blank=True)  # its id; empty for the whole campaign
    library = models.BooleanField(default=False, db_default=False)  # whether it opens the props too
    created_at = models.DateTimeField(auto_now_add=True)
    # A display's own short-lived invite, so that the standing one is never on a screen.
    join_code = models.CharField(max_length=16, unique=True, null=True, blank=True)
    join_code_made_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "kind", "session"], name="one_link_to_each")
        ]

    def get_absolute_url(self) -> str:
        return reverse("shared:contents" if self.kind == self.Kind.LOG else self.kind, args=[self.key])

    @property
    def invites_until(self) -> datetime | None:
        """While its code is good. Replacing the campaign's invite ends that too."""
        made_at = self.join_code_made_at
        if made_at and self.campaign.invite_made_at <= made_at and timezone.now() < made_at + JOIN_CODE_LASTS:
            return made_at + JOIN_CODE_LASTS
        return None


class Wording(models.Model):
    """A prop as one entry showed it to the whole table. A link to that session never learns what came later."""

    prop = models.ForeignKey(Prop, models.CASCADE, related_name="wordings")
    entry = models.CharField(max_length=16)
    text = models.TextField(blank=True)
    image = models.CharField(max_length=16, blank=True)


class Webhook(models.Model):
    """Where a campaign posts to Discord, and how far it has got."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="webhook")
    url = models.URLField(max_length=500)  # whoever has it can post, so it is never shown again
    rolls = models.BooleanField(default=True)
    recaps = models.BooleanField(default=True)
    waiting = models.BooleanField(default=False, db_default=False)  # whether to say whom play is waiting on
    awaited = models.TextField(
        blank=True, default="", db_default=""
    )  # seats that it has named, and still waits on
    lull_at = models.DateTimeField(null=True)  # when to look, if nothing else has happened by then
    greeted = models.BooleanField(default=False)
    position = models.PositiveBigIntegerField()  # of the last entry dealt with
    # The end of one worker's turn, or of the wait before the next post. A worker takes its turn by changing it.
    busy_until = models.DateTimeField(default=timezone.now)
    posted_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)  # in a row
    problem = models.TextField(blank=True)
    stopped = models.BooleanField(default=False)  # until the GM gives a new address
