"""What a notification says. Anyone near a lock screen may read it, so it quotes nothing and names nobody."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from django.db.models import Q
from django.urls import get_script_prefix
from django.utils import timezone
from pydantic_core import to_json

from sessions.actions.scheduling import Schedule
from sessions.journal import calls, feed
from sessions.journal.audiences import Viewer
from sessions.journal.calls import Reason
from sessions.journal.spans import Span
from sessions.models import Campaign, Seat, Subscription
from sessions.notifications.subscriptions import Topic
from sessions.table_page.catching_up import waiting_on

REMINDING = timedelta(hours=1)
"""Before a session."""
CALLS, DATES = Q(calls__isnull=False), Q(kind=Schedule.action)
"""The only entries that can be news."""

_WAITING = "Play is waiting on you."
# The same words for all, because that there was a whisper is a secret too.
_MESSAGE = "There is a message for you."
_SAID = {
    Reason.TURN: (Topic.REQUESTS, _WAITING),
    Reason.SPOTLIGHT: (Topic.REQUESTS, _WAITING),
    Reason.HAND: (Topic.REQUESTS, _WAITING),
    Reason.WHISPER: (Topic.WHISPERS, _MESSAGE),
    Reason.HANDOUT: (Topic.WHISPERS, _MESSAGE),
    Reason.MENTION: (Topic.MENTIONS, _MESSAGE),
    Reason.REPLY: (Topic.MENTIONS, _MESSAGE),
}


@dataclass(frozen=True)
class Notice:
    campaign: Campaign
    sentences: list[str]
    called_at: datetime | None = None
    """When the first of the calls that are new was made."""

    @classmethod
    def greeting(cls, campaign: Campaign) -> Self:
        return cls(campaign, ["Notifications are on."])

    def payload(self) -> bytes:
        """As `service_worker.js` reads it."""
        body, table = " ".join(self.sentences), self.campaign.get_absolute_url()
        at = self.campaign.next_session if "{at}" in body else None
        table = table.removeprefix(get_script_prefix())
        return to_json({"title": self.campaign.title, "body": body, "at": at, "table": table})


def imminent_session(campaign: Campaign) -> datetime | None:
    at, now = campaign.next_session, timezone.now()
    return at if at and now < at <= now + REMINDING else None


def notice_for(subscription: Subscription, end: int) -> Notice | None:
    """None unless something is new. It replaces the last on the device, so it has all that is still unseen."""
    seat, topics = subscription.seat, subscription.topics
    campaign, viewer, news = seat.campaign, Viewer.at(seat), Span(subscription.position + 1, end)
    said = _for_each_call(seat, topics)
    called_at = (
        feed.within(viewer, Q(id__in=said), news).order_by("position").values_list("at", flat=True).first()
    )
    sentences = sorted(set(said.values()))
    is_news = called_at is not None
    if Topic.SESSIONS in topics:
        unread = Span(max(subscription.position, seat.read_position) + 1, end)
        dated = feed.within(viewer, DATES & ~Q(seat=seat), unread).exists()
        is_news |= dated or imminent_session(campaign) not in (None, subscription.reminded_of)
        if imminent_session(campaign):
            sentences.append("The next session is soon: {at}.")
        elif dated:
            sentences.append(
                "The next session is on {at}." if campaign.upcoming else "The next session is off."
            )
    return Notice(campaign, sentences, called_at) if is_news else None


def _for_each_call(seat: Seat, topics: list[str]) -> dict[str, str]:
    """A sentence, by entry."""
    unseen = [call for call in calls.unseen(Viewer.at(seat)) if _SAID[call.reason][0] in topics]
    if any(call.reason is Reason.TURN for call in unseen) and not waiting_on(seat):  # Play has moved on.
        unseen = [call for call in unseen if call.reason is not Reason.TURN]
    return {call.entry: _SAID[call.reason][1] for call in unseen}
