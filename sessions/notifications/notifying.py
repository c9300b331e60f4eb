"""Following the journal for each subscription, apart from play. Every worker does it, and each push is made by one.

A repeat only replaces itself on the device. So the cursor moves once a push is answered, and none is lost with a worker.
"""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from channels.db import DatabaseSyncToAsync
from django.db.models import F, OuterRef, Q, QuerySet
from django.utils import timezone

from characters.plumbing.rates import Rate, TooFast
from sessions.commands.answers import OUTAGES
from sessions.journal import feed
from sessions.live import presence
from sessions.models import Seat, Subscription
from sessions.notifications import notices, services, subscriptions
from sessions.notifications.notices import Notice
from sessions.notifications.services import Answer, Outcome

logger = logging.getLogger(__name__)

TURN = timedelta(minutes=1)
"""If a worker dies while pushing, another carries on after this long."""
REST = timedelta(minutes=1)
"""After a push. All that happens meanwhile goes into the next."""
LOOK_AGAIN = timedelta(seconds=15)
"""At someone who is at the table, and may leave without seeing what called on them."""
LEFT_OPEN = timedelta(minutes=15)
MOST_TRIES = 10
PUSHES = Rate("subscriptions looked at", 25, 1)
_AT_ONCE = 8


@dataclass(frozen=True)
class Turn:
    subscription: Subscription
    ends: datetime
    position: int
    """How far it reads the log."""
    imminent_session: datetime | None

    def finish(self, rest: timedelta, /, **changes: object) -> None:
        still_ours = Subscription.objects.filter(pk=self.subscription.pk, busy_until=self.ends)
        still_ours.update(busy_until=timezone.now() + rest, **changes)

    @property
    def dealt_with(self) -> dict[str, object]:
        if not self.subscription.greeted:
            return {"greeted": True, "failures": 0}
        return {"position": self.position, "reminded_of": self.imminent_session, "failures": 0}


async def notify_who_is_due() -> None:
    # On a thread of its own, because every socket's commands share the usual one.
    one_round = DatabaseSyncToAsync(notify_a_few, thread_sensitive=False)
    with suppress(*OUTAGES):  # Play reports an outage, and the journal keeps what is to be told.
        while await one_round():
            pass


def notify_a_few() -> bool:
    """Those that have waited longest. Whether there was anything to do."""
    site = subscriptions.lasting_site()
    if site is None or not (due := list(_due()[:_AT_ONCE])):
        return False
    pushes, unhindered = {}, True
    try:
        for subscription in due:
            PUSHES.count("The server")
            if subscriptions.has_lapsed(subscription, site):
                subscription.delete()
            elif (turn := take_turn(subscription)) and (notice := _notice_to_push(turn)):
                pushes[turn] = notice.payload()
    except TooFast:  # The turns already taken must still be used.
        unhindered = False
    with ThreadPoolExecutor(_AT_ONCE) as threads:
        answers = threads.map(services.send, [turn.subscription for turn in pushes], pushes.values())
        for turn, answer in zip(pushes, answers, strict=True):
            _settle(turn, answer)
    return unhindered


def _due() -> QuerySet[Subscription]:
    now, place = timezone.now(), (OuterRef("seat__campaign"), OuterRef("position"))
    behind = Q(feed.goes_on_after(*place, notices.CALLS)) | Q(feed.goes_on_after(*place, notices.DATES))
    soon = Q(seat__campaign__next_session__gt=now, seat__campaign__next_session__lte=now + notices.REMINDING)
    reminded = Q(reminded_of__isnull=False, reminded_of=F("seat__campaign__next_session"))
    due = Subscription.objects.filter(Q(greeted=False) | behind | (soon & ~reminded), busy_until__lte=now)
    return due.select_related("seat__campaign", "seat__person", "log_in").order_by("busy_until")


def take_turn(subscription: Subscription) -> Turn | None:
    """None if another worker has changed the row since it was read."""
    ends, position = timezone.now() + TURN, feed.end_of_log(subscription.seat.campaign_id)
    unchanged = Subscription.objects.filter(pk=subscription.pk, busy_until=subscription.busy_until)
    if not unchanged.update(busy_until=ends):
        return None
    # After the log's end was read, so that no entry is judged by a seat or a date that is older than it.
    fresh = Subscription.objects.select_related("seat__campaign").filter(pk=subscription.pk).first()
    return Turn(fresh, ends, position, notices.imminent_session(fresh.seat.campaign)) if fresh else None


def _notice_to_push(turn: Turn) -> Notice | None:
    """With none, the turn is over."""
    subscription, notice = turn.subscription, None
    if not subscription.greeted:
        return Notice.greeting(subscription.seat.campaign)
    try:
        notice = notices.notice_for(subscription, turn.position)
    except OUTAGES:
        raise
    except Exception:  # One game's rules must not hold up everyone's notifications.
        logger.exception("Seat %s could not be told what is new", subscription.seat_id)
    if notice is None:
        turn.finish(timedelta(), **turn.dealt_with)
    elif _is_at_the_table(subscription.seat, notice):
        turn.finish(LOOK_AGAIN)
        return None
    return notice


def _is_at_the_table(seat: Seat, notice: Notice) -> bool:
    """A page that was left open on another device does not count for long."""
    if not presence.here([seat.id]):
        return False
    lately = timezone.now() - LEFT_OPEN
    if notice.called_at is None or notice.called_at > lately:
        return True
    last_played = seat.commands.order_by("-id").values_list("at", flat=True).first()
    return last_played is not None and last_played > lately


def _settle(turn: Turn, answer: Answer) -> None:
    failures = turn.subscription.failures + 1
    if answer.outcome is Outcome.GONE:
        turn.subscription.delete()
    elif answer.outcome is Outcome.LATER and failures < MOST_TRIES:
        wait = timedelta(seconds=max(answer.wait, 5 * 2**failures))
        turn.finish(wait, failures=failures, problem=answer.problem)
    else:
        rest = REST if turn.subscription.greeted else timedelta()
        turn.finish(max(rest, timedelta(seconds=answer.wait)), problem=answer.problem, **turn.dealt_with)
