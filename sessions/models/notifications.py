"""Browsers that have asked to be told when a seat is wanted."""

from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone

from sessions.models.campaigns import Seat


class Subscription(models.Model):
    """One browser's, for one seat, and how far it has got in the log."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="subscriptions")
    log_in = models.ForeignKey(Session, models.CASCADE, related_name="+")
    site = models.TextField()  # the server's public address, as it was then
    # From the browser: where its push service takes messages, and the keys to encrypt them with.
    endpoint = models.TextField()
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    topics = models.JSONField()

    greeted = models.BooleanField(default=False)
    position = models.PositiveBigIntegerField()  # of the last entry dealt with
    reminded_of = models.DateTimeField(null=True)  # a session's date
    # The end of one worker's turn, or of the rest before the next. A worker takes its turn by changing it.
    busy_until = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)  # in a row
    problem = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "log_in"], name="one_subscription_per_browser")
        ]
