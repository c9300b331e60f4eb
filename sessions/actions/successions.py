"""A line of seats, each begun by a knock for the one before. What a seat kept secret follows only its own person."""

from django.db.models import Value
from django.db.models.functions import Concat

from rules import Audience
from sessions.journal import audiences
from sessions.library.fields import MOST_NOTES
from sessions.models import Seat, Succession


def line_of(seat: Seat) -> list[Seat]:
    """Oldest first, with the seat itself."""
    steps = Succession.objects.filter(old__campaign=seat.campaign_id).select_related("old", "new")
    before, after = {step.new: step.old for step in steps}, {step.old: step.new for step in steps}
    line = [seat]
    while line[0] in before:
        line.insert(0, before[line[0]])
    while line[-1] in after:
        line.append(after[line[-1]])
    return line


def restore(seat: Seat) -> None:
    """Gives a seat the secrets of each earlier one in its line that was its own person's."""
    line = line_of(seat)
    for earlier in line[: line.index(seat)]:
        if earlier.person_id == seat.person_id:
            _pass_secrets(earlier, seat)


def _pass_secrets(old: Seat, new: Seat) -> None:
    unread = new.campaign.entries.filter(readers__contains=f"|{old.id}|").exclude(
        readers__contains=f"|{new.id}|"
    )
    unread.update(readers=Concat("readers", Value(f"{new.id}|")))
    room = max(MOST_NOTES - new.notes.count(), 0)
    notes = list(old.notes.order_by("-created_at").values_list("id", flat=True)[:room])
    old.notes.filter(id__in=notes).update(author=new, readers=audiences.readers(Audience.SELF, new))
