from datetime import datetime

from ninja import Router
from pydantic import BaseModel, Field

from sessions.api.base import ApiRequest
from sessions.api.openapi import ERRORS
from sessions.campaigns.access import gm_seat_or_404
from sessions.models import Knock

router = Router(tags=["Campaigns"])


class KnockOut(BaseModel):
    id: str
    seat: str
    word: str = Field(
        description="Whoever knocked sees it too. Have that seat's player say it before you answer."
    )
    expires_at: datetime


class Knocks(BaseModel):
    knocks: list[KnockOut]


@router.get("/campaigns/{campaign_id}/knocks", response={200: Knocks, **ERRORS})
def list_knocks(request: ApiRequest, campaign_id: str) -> Knocks:
    """Those who wait for `knock.let_in` or `knock.turn_away`."""
    waiting = Knock.objects.waiting_at(gm_seat_or_404(request.auth, campaign_id).campaign)
    return Knocks(
        knocks=[
            KnockOut(id=each.id, seat=each.seat_id, word=each.word, expires_at=each.expires_at)
            for each in waiting
        ]
    )
