"""What was asked of a campaign, and what came of it."""

from django.db import models

from characters.ids import new_id
from sessions.models.campaigns import Campaign, Seat


class Command(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="commands", db_index=False)
    key = models.UUIDField()  # made by the client, so that a repeat can be recognised
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="commands")
    action = models.CharField(max_length=80)
    # A hash of the input, which is not kept. Emptied when its words are scrubbed.
    fingerprint = models.CharField(max_length=64, blank=True)
    # For undo, and never sent to anyone. Null if the command changed nothing.
    effects = models.JSONField(null=True)
    undone = models.BooleanField(default=False)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="a_command_happens_once")]
        indexes = [models.Index(fields=["campaign", "id"], name="command_order")]


class Entry(models.Model):
    """A line of the log. `feed` filters these for a viewer."""

    # Entries are written under their campaign's lock, so within a campaign this is also commit order.
    position = models.BigAutoField(primary_key=True)
    id = models.CharField(max_length=16, unique=True, default=new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    command = models.ForeignKey(Command, models.CASCADE, related_name="entries")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="entries")
    character_id = models.CharField(max_length=16, blank=True)
    kind = models.CharField(max_length=80)
    audience = models.CharField(max_length=10)
    readers = models.TextField()  # see `audiences`
    text = models.TextField()
    folded_text = models.TextField()  # for search
    facts = models.JSONField()
    undone = models.BooleanField(default=False)
    starred = models.BooleanField(default=False)
    # The key of an earlier command whose entries have changed. This is how every cursor hears of that.
    amends = models.UUIDField(null=True)
    # Why it calls on each seat that has yet to see it. See `journal.calls`. Each hears only of their own.
    calls = models.JSONField(null=True)
    at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "position"], name="journal_order"),
            models.Index(fields=["campaign", "kind", "position"], name="journal_by_kind"),
            models.Index(
                fields=["campaign", "position"], name="journal_stars", condition=models.Q(starred=True)
            ),
            models.Index(fields=["amends"], name="amendments", condition=models.Q(amends__isnull=False)),
            models.Index(
                fields=["campaign", "position"], name="journal_calls", condition=models.Q(calls__isnull=False)
            ),
        ]
