"""Following each campaign's journal, apart from play. Every worker does it, and each post is made by one.

Discord can't recognise a repeat. So a worker moves the webhook's cursor before it posts, and moves it back only
when it knows that the post did not arrive.
"""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from channels.db import DatabaseSyncToAsync
from django.core.cache import cache
from django.db.models import OuterRef, Q
from django.utils import timezone

from characters.plumbing.rates import Rate, TooFast
from rules import Refusal
from sessions.chronicle.chronicle import Chronicle
from sessions.chronicle.discord import addresses, messages, waiting
from sessions.chronicle.discord.messages import Message
from sessions.chronicle.discord.sending import Answer, Outcome, send
from sessions.chronicle.recap import recap_of
from sessions.commands.answers import OUTAGES
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.journal.feed import Placed
from sessions.journal.outline import CLOSE
from sessions.journal.spans import Span
from sessions.models import Webhook
from sessions.table_page.results import is_result

logger = logging.getLogger(__name__)

TURN = timedelta(minutes=1)
"""If a worker dies while posting, another carries on after this long."""
LONGEST_BACKOFF_SECONDS = 15 * 60
POSTS = Rate("posts to Discord", 25, 1)  # Discord allows a server 50 in any second.
_AT_ONCE = 8
_LOOKING_AHEAD = 50
_HELD = "discord-asked-us-to-wait"


@dataclass(frozen=True)
class Post:
    webhook: Webhook
    """As it stood before this post."""
    message: Message
    turn_ends: datetime


async def post_what_is_due() -> None:
    # On a thread of its own, because every socket's commands share the usual one.
    one_round = DatabaseSyncToAsync(post_one_each, thread_sensitive=False)
    with suppress(*OUTAGES):  # Play reports an outage, and the journal keeps what is to be posted.
        while await one_round():
            pass


def post_one_each() -> bool:
    """For the webhooks that have waited longest. Whether there was anything to do."""
    behind = Q(greeted=False) | Q(feed.goes_on_after(OuterRef("campaign"), OuterRef("position")))
    in_a_lull = Q(lull_at__lte=timezone.now())
    webhooks = Webhook.objects.filter(behind | in_a_lull, stopped=False, busy_until__lte=timezone.now())
    due = list(webhooks.select_related("campaign").order_by("busy_until")[:_AT_ONCE])
    if not due or cache.get(_HELD):
        return False
    posts, unhindered = [], True
    try:
        for webhook in due:
            POSTS.count("The server")
            if post := take_turn(webhook):
                posts.append(post)
    except (TooFast, *OUTAGES):  # The turns already taken must still be used.
        unhindered = False
    with ThreadPoolExecutor(_AT_ONCE) as threads:
        for post, answer in zip(posts, threads.map(_send, posts), strict=True):
            _settle(post, answer)
    return unhindered


def take_turn(webhook: Webhook) -> Post | None:
    """None if there is nothing to post, or if another worker or the GM has changed the row since it was read."""
    position, message = _next(webhook)
    reminder = waiting.after_reading(webhook, position)
    if not message and reminder.is_due:
        reminder, message = waiting.look(webhook.campaign, reminder)
    until = timezone.now() + (TURN if message else timedelta())
    unchanged = Webhook.objects.filter(pk=webhook.pk, busy_until=webhook.busy_until)
    taken = unchanged.update(position=position, greeted=True, busy_until=until, **reminder._asdict())
    return Post(webhook, message, until) if taken and message else None


def _next(webhook: Webhook) -> tuple[int, Message | None]:
    if not webhook.greeted:
        return webhook.position, messages.greeting(webhook.campaign)
    public = Viewer.of_the_public(webhook.campaign_id)
    unread = Span(webhook.position + 1, feed.end_of_log(webhook.campaign_id))
    news = feed.select(public, ~Q(kind="say"), unread, most=_LOOKING_AHEAD)
    for each in news:
        try:
            if message := _message(webhook, each):
                return each.position, message
        except OUTAGES:
            raise
        except Exception:  # One entry must not hold up every campaign's posts.
            logger.exception("Entry %s could not be put into a post for Discord", each.entry.id)
    return news[-1].position if len(news) == _LOOKING_AHEAD else unread.last, None


def _message(webhook: Webhook, placed: Placed) -> Message | None:
    if not placed.entry.stands:
        return None
    chronicle = Chronicle.of_the_public(webhook.campaign)
    if webhook.recaps and placed.entry.kind == CLOSE:
        closed = next(session for session in chronicle.sessions if placed.position in session.span)
        return messages.recap(webhook.campaign, recap_of(chronicle, closed))
    return messages.result(placed.entry) if webhook.rolls and is_result(placed.entry) else None


def _send(post: Post) -> Answer:
    try:
        address = addresses.checked(post.webhook.url)
    except Refusal:
        return Answer(Outcome.STOPPED, "This server's host no longer allows that address.")
    return send(address, post.message)


def _settle(post: Post, answer: Answer) -> None:
    before, now, wait = post.webhook, timezone.now(), answer.wait
    changes: dict[str, object] = {"problem": answer.problem}
    if answer.outcome in (Outcome.TOO_SOON, Outcome.FAILED):
        changes |= {
            name: getattr(before, name) for name in ("position", "greeted", *waiting.Reminder._fields)
        }
    match answer.outcome:
        case Outcome.POSTED:
            changes |= {"posted_at": now, "failures": 0}
        case Outcome.FAILED | Outcome.DROPPED:
            changes["failures"] = before.failures + 1
            wait = max(wait, min(2 ** min(before.failures + 1, 10), LONGEST_BACKOFF_SECONDS))
        case Outcome.STOPPED:
            changes["stopped"] = True
    if answer.holds_every_webhook:
        cache.set(_HELD, True, int(wait) + 1)
    still_ours = Webhook.objects.filter(pk=before.pk, busy_until=post.turn_ends)
    still_ours.update(busy_until=now + timedelta(seconds=wait), **changes)
