"""Getting back into a seat with no key to it."""

from django.db import models
from django.utils import timezone

from characters.ids import new_id
from characters.models import Person
from sessions.models.campaigns import Campaign, Seat


class KnockQuerySet(models.QuerySet["Knock"]):
    def waiting_at(self, campaign: Campaign) -> "KnockQuerySet":
        """Oldest first. A knock lapses if its seat is removed or made a GM's meanwhile."""
        unanswered = self.filter(turned_away=False, expires_at__gt=timezone.now())
        for_a_seat = unanswered.filter(seat__in=campaign.seats.open_to_knocks())
        return for_a_seat.select_related("seat").order_by("expires_at")


class Knock(models.Model):
    """Someone says that a seat is theirs. Its word is shown to them and to the GMs, and to nobody else."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id, editable=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="knocks")
    person = models.ForeignKey(Person, models.CASCADE, related_name="knocks")
    word = models.CharField(max_length=20)
    turned_away = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    objects = KnockQuerySet.as_manager()


class Succession(models.Model):
    """A seat that a knock ended, and the one that it began. It is how the two can be made whole again."""

    old = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="succession")
    new = models.OneToOneField(Seat, models.CASCADE, related_name="origin")
    # The links that its character had to others of its old owner's, each as a host's id and a companion's.
    cut_links = models.JSONField(default=list)
