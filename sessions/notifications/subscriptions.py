"""A subscription's start, and each of its ends."""

from typing import Any

from django import forms
from django.contrib.auth import HASH_SESSION_KEY
from django.db.models import QuerySet, TextChoices
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from characters.plumbing.public_address import public_address
from characters.plumbing.rates import Rate
from rules import Refusal
from sessions.commands.seat_lock import holding_seat
from sessions.journal import feed
from sessions.models import Seat, Subscription
from sessions.notifications import services

MOST_PER_SEAT = 10
LONGEST_ENDPOINT = 2000
SUBSCRIBING = Rate("changes to notifications", 20, 60)
_ABOUT_THE_ENDPOINT = {
    "required": "This browser gave no address to notify it at. Reload, and try again.",
    "max_length": "A push service's address can have at most %(limit_value)d characters.",
}


class Topic(TextChoices):
    REQUESTS = "requests", "Play is waiting on me"
    WHISPERS = "whispers", "I get a whisper or a handout"
    MENTIONS = "mentions", "I get a mention or a reply"
    SESSIONS = "sessions", "The next session gets a date, or is an hour away"


class SubscriptionForm(forms.Form):
    topics = forms.MultipleChoiceField(
        choices=Topic.choices, error_messages={"required": "Tick at least one, or turn notifications off."}
    )
    endpoint = forms.CharField(max_length=LONGEST_ENDPOINT, error_messages=_ABOUT_THE_ENDPOINT)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not services.is_known(endpoint):
            raise forms.ValidationError(
                "This browser's push service is not one that the server sends to. "
                "Those of Chrome, Edge, Firefox and Safari are."
            )
        return endpoint

    def clean(self) -> None:
        from sessions.notifications import keys

        if not keys.are_usable(self.cleaned_data.get("p256dh", ""), self.cleaned_data.get("auth", "")):
            raise forms.ValidationError("This browser gave no keys that can be used. Reload, and try again.")


def lasting_site() -> str | None:
    """The server's address, if a notification would still lead there next week."""
    address = public_address()
    return address.origin + address.path if address and address.lasts else None


def server_key() -> str:
    from sessions.notifications import keys

    return keys.public_key()


def of_browser(seat: Seat, log_in: str) -> QuerySet[Subscription]:
    return Subscription.objects.filter(seat=seat, log_in=log_in)


def subscribe(seat: Seat, log_in: str, wanted: dict[str, Any]) -> None:
    """Only what happens from now on is told. A first notification shows that they arrive."""
    site = lasting_site()
    if site is None:
        raise Refusal("Notifications need an https address that lasts, and this server has none.")
    SUBSCRIBING.count(seat.person_id)
    with holding_seat(seat):
        present = of_browser(seat, log_in)
        if present.filter(endpoint=wanted["endpoint"], site=site, problem="").update(**wanted):
            return
        (present | seat.subscriptions.filter(endpoint=wanted["endpoint"])).delete()
        if seat.subscriptions.count() >= MOST_PER_SEAT:
            raise Refusal(
                f"A seat can notify {MOST_PER_SEAT} devices. Turn them off on another, or sign that one out."
            )
        position = feed.end_of_log(seat.campaign_id)
        seat.subscriptions.create(log_in_id=log_in, site=site, position=position, **wanted)


def has_lapsed(subscription: Subscription, site: str) -> bool:
    """For the ends that delete no row. A new password leaves the other log-ins stored, and useless."""
    seat, log_in = subscription.seat, subscription.log_in
    signed_in = log_in.get_decoded().get(HASH_SESSION_KEY) == seat.person.get_session_auth_hash()
    moved = subscription.site != site
    return moved or seat.removed_at is not None or not signed_in or log_in.expire_date < timezone.now()


@receiver(post_save, sender=Seat)
def _end_with_the_seat(instance: Seat, **signal: Any) -> None:
    if instance.removed_at:
        instance.subscriptions.all().delete()
