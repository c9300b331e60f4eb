from ninja import Router

from sessions.api.base import ApiRequest, Authorised, BearerToken
from sessions.api.openapi import ERRORS
from sessions.campaigns.access import gm_seat_or_404
from sessions.chronicle.discord import webhooks
from sessions.chronicle.discord.webhooks import WebhookState, WebhookWanted
from sessions.models import Seat

router = Router(tags=["Chronicle"])

_PATH = "/campaigns/{campaign_id}/webhook"


@router.get(_PATH, response={200: WebhookState, **ERRORS})
def get_webhook(request: ApiRequest, campaign_id: str) -> WebhookState:
    """For the GM. The address is never given back."""
    return WebhookState.of(gm_seat_or_404(request.auth, campaign_id).campaign_id)


@router.put(_PATH, response={200: WebhookState, **ERRORS}, auth=BearerToken(gm_seat_or_404))
def set_webhook(request: Authorised[Seat], campaign_id: str, wanted: WebhookWanted) -> WebhookState:
    """Post open rolls and recaps to a Discord channel, from now on."""
    webhooks.connect(request.auth, wanted)
    return WebhookState.of(campaign_id)


@router.delete(_PATH, response={200: WebhookState, **ERRORS})
def remove_webhook(request: ApiRequest, campaign_id: str) -> WebhookState:
    webhooks.disconnect(gm_seat_or_404(request.auth, campaign_id))
    return WebhookState()
