"""The X-card, and lines and veils.

Each checks the seat and then forgets it. None is a command, so there is no entry and no time. Even rates are
counted by campaign, because a counter under a seat's name would be a record.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from characters.plumbing import rates
from rules import Input, NotYourRole, Refusal
from rules.fields import Line
from sessions.commands.seat_lock import holding_seat
from sessions.journal.folding import fold
from sessions.library.fields import lowered
from sessions.models import Boundary, BoundaryKind, Campaign, Seat

MOST_BOUNDARIES = 100
NEW_BOUNDARIES = rates.Rate("lines and veils", 120, 60)


class NewBoundary(Input):
    kind: Annotated[BoundaryKind, BeforeValidator(lowered)]
    text: Line


class BoundaryView(BaseModel):
    id: str
    kind: BoundaryKind
    text: str


def boundaries(campaign_id: str) -> list[BoundaryView]:
    """In alphabetical order: the order of arrival could match the order in which people joined."""
    rows = Boundary.objects.filter(campaign_id=campaign_id).values("id", "kind", "text")
    return sorted(map(BoundaryView.model_validate, rows), key=lambda each: (each.kind, fold(each.text)))


def _require_a_player(seat: Seat) -> None:
    if not seat.plays:
        raise NotYourRole("Safety tools are for those who play. The GM can make you a player.")


@contextmanager
def _as_a_player(seat: Seat) -> Iterator[Campaign]:
    with holding_seat(seat) as held:
        _require_a_player(held)
        yield held.campaign


@contextmanager
def _as_a_gm(seat: Seat, doing: str) -> Iterator[Campaign]:
    with holding_seat(seat) as held:
        if not held.is_gm:
            raise NotYourRole(f"Only the GM can {doing}.")
        yield held.campaign


def pause(seat: Seat) -> None:
    """It has no rate limit, and a second tap changes nothing, so a page may send it until it is heard."""
    with _as_a_player(seat) as campaign:
        campaign.paused, campaign.held_up = True, ""
        campaign.save(update_fields=["paused", "held_up"])


def resume(seat: Seat) -> None:
    """If any player could, one could overrule another's X-card unseen."""
    with _as_a_gm(seat, "resume play") as campaign:
        campaign.paused = False
        campaign.save(update_fields=["paused"])


def add_boundary(seat: Seat, new: NewBoundary) -> None:
    """A subject is listed once, as the stricter of what was asked."""
    _require_a_player(seat)  # Or a spectator could use up the campaign's rate.
    NEW_BOUNDARIES.count(seat.campaign_id)
    with _as_a_player(seat) as campaign:
        listed = {fold(each.text): each for each in campaign.boundaries.all()}
        if same := listed.get(fold(new.text)):
            if new.kind == BoundaryKind.LINE:
                same.kind = new.kind
                same.save(update_fields=["kind"])
        elif len(listed) >= MOST_BOUNDARIES:
            raise Refusal(f"A campaign holds {MOST_BOUNDARIES} lines and veils. The GM can remove one.")
        else:
            campaign.boundaries.create(kind=new.kind, text=new.text)
        campaign.note_props_changed()


def remove_boundary(seat: Seat, boundary_id: str) -> None:
    with _as_a_gm(seat, "remove a line or a veil") as campaign:
        if boundary_id.isalnum():
            campaign.boundaries.filter(id=boundary_id).delete()
        campaign.note_props_changed()
