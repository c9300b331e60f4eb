from datetime import timedelta

from django.db.models import F

from sessions.models import Subscription
from sessions.notifications.notifying import notify_a_few

MESSAGE, WAITING = "There is a message for you.", "Play is waiting on you."


def notify_all():
    """What a worker does every two seconds."""
    while notify_a_few():
        pass


def let_pass(seconds):
    Subscription.objects.update(busy_until=F("busy_until") - timedelta(seconds=seconds))
    notify_all()


def whisper(party, text="The porter lies."):
    return party.gm.do("say", text=text, to=[party.ren.seat])[0]
