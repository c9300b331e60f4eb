"""The GM's side of a webhook: setting it, and seeing how it fares."""

from datetime import datetime
from typing import Literal, Self

from django.utils import timezone
from pydantic import BaseModel, Field

from characters.plumbing.rates import Rate
from rules import Input, Refusal
from sessions.chronicle.discord import addresses
from sessions.commands.seat_lock import holding_seat
from sessions.journal import feed
from sessions.models import Seat, Webhook

CONNECTIONS = Rate("new webhooks", 10, 60)


class WebhookWanted(Input):
    url: str = Field(default="", description="From Discord. With none, the present one is kept.")
    rolls: bool = True
    recaps: bool = True
    waiting: bool = Field(
        default=False, description="Say whom play is waiting on, once the table has gone quiet."
    )


class WebhookState(BaseModel):
    state: Literal["off", "starting", "working", "troubled", "stopped"] = "off"
    rolls: bool = False
    recaps: bool = False
    waiting: bool = False
    posted_at: datetime | None = None
    problem: str | None = None

    @classmethod
    def of(cls, campaign_id: str) -> Self:
        webhook = Webhook.objects.filter(campaign=campaign_id).first()
        if webhook is None:
            return cls()
        untroubled: Literal["working", "starting"] = "working" if webhook.posted_at else "starting"
        return cls(
            state="stopped" if webhook.stopped else "troubled" if webhook.problem else untroubled,
            rolls=webhook.rolls,
            recaps=webhook.recaps,
            waiting=webhook.waiting,
            posted_at=webhook.posted_at,
            problem=webhook.problem or None,
        )


def connect(gm: Seat, wanted: WebhookWanted) -> None:
    """Only what happens from now on is posted. Giving a working address again neither repeats nor skips a post."""
    if not (wanted.rolls or wanted.recaps or wanted.waiting):
        raise Refusal(
            "Choose rolls, recaps or both, or whom play is waiting on. To post nothing, disconnect.",
            field="rolls",
        )
    choices = wanted.model_dump(exclude={"url"}) | {"lull_at": timezone.now() if wanted.waiting else None}
    present = Webhook.objects.filter(campaign=gm.campaign_id)
    url = addresses.checked(wanted.url) if wanted.url.strip() else None
    with holding_seat(gm, gm=True):
        if (present.filter(url=url, stopped=False) if url else present).update(**choices):
            return
        if url is None:
            raise Refusal("Paste the webhook's address from Discord first.", field="url")
        CONNECTIONS.count(gm.person_id)
        present.delete()
        Webhook.objects.create(
            campaign_id=gm.campaign_id, url=url, position=feed.end_of_log(gm.campaign_id), **choices
        )


def disconnect(gm: Seat) -> None:
    with holding_seat(gm, gm=True):
        Webhook.objects.filter(campaign=gm.campaign_id).delete()
