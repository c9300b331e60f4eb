"""Telling the channel whom play is waiting on: by name alone, once, and only when the table has gone quiet."""

import logging
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from sessions.chronicle.discord import messages
from sessions.chronicle.discord.messages import Message
from sessions.commands.answers import OUTAGES
from sessions.commands.table import Table
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.journal.spans import Span
from sessions.models import Campaign, Webhook
from sessions.table_page.catching_up import waiting_on

logger = logging.getLogger(__name__)

LULL = timedelta(minutes=2)


class Reminder(NamedTuple):
    """The webhook's fields of these names."""

    awaited: str
    lull_at: datetime | None

    @property
    def is_due(self) -> bool:
        return self.lull_at is not None and self.lull_at <= timezone.now()


def after_reading(webhook: Webhook, position: int) -> Reminder:
    """Open play puts the lull off, and whoever played may be named afresh. A secret does neither."""
    public, read = Viewer.of_the_public(webhook.campaign_id), Span(webhook.position + 1, position)
    play = feed.within(public, ~Q(kind="say"), read).values_list("seat", flat=True)
    if not (webhook.waiting and (played := set(play))):
        return Reminder(webhook.awaited, webhook.lull_at)
    return Reminder(" ".join(set(webhook.awaited.split()) - played), timezone.now() + LULL)


def look(campaign: Campaign, reminder: Reminder) -> tuple[Reminder, Message | None]:
    awaited = _awaited(campaign)
    is_news = awaited.keys() - reminder.awaited.split()
    return Reminder(" ".join(awaited), None), messages.waiting(
        campaign, awaited.values()
    ) if is_news else None


def _awaited(campaign: Campaign) -> dict[str, str]:
    """Names, by seat."""
    if campaign.archived or campaign.paused:
        return {}
    try:
        table = Table(campaign)
        return {seat.id: seat.name for seat in table.players.values() if waiting_on(seat, table)}
    except OUTAGES:
        raise
    except Exception:  # One game's rules must not hold up every campaign's posts.
        logger.exception("Campaign %s could not say whom it is waiting on", campaign.id)
        return {}
