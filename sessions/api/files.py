from functools import partial
from typing import Any, cast

from django.http.response import HttpResponseBase
from django.urls import reverse
from ninja import Router, Status
from pydantic import BaseModel, Field

from characters.models import Character
from characters.plumbing import rates
from sessions.api import campaigns, characters, schemas
from sessions.api.base import ApiRequest
from sessions.api.openapi import ERRORS
from sessions.campaigns.access import gm_seat_or_404, seat_or_404, sheet_or_404
from sessions.files import claims
from sessions.files.cases.exporting import case_file
from sessions.files.cases.importing import Imported, receive_case
from sessions.files.characters import character_file
from sessions.files.exporting import campaign_file
from sessions.files.receiving import IMPORTS, receive
from sessions.files.unpacking import CAMPAIGN, CHARACTER, MB
from sessions.models import Seat

router = Router(tags=["Files"], exclude_unset=True)

_A_FILE = {"schema": {"type": "object", "description": "As docs/api.md describes."}}
_TAKES_A_FILE = {"requestBody": {"content": {"application/json": _A_FILE}}}
_A_ZIP = {"content": {"application/zip": {"schema": {"type": "string", "format": "binary"}}}}


class ClaimOut(BaseModel):
    seat: str
    name: str
    claim: str = Field(description="For POST /claims/{claim}. It works once.")
    link: str = Field(description="The path that claims the seat in a browser.")


class Claims(BaseModel):
    claims: list[ClaimOut]


def _import(request: ApiRequest, kind: str) -> Character | Seat:
    IMPORTS.count_address(request)
    chunks = iter(partial(request.read, MB), b"")
    return receive(chunks, request.META.get("REMOTE_ADDR", ""), lambda: request.auth, kind)


@router.get("/campaigns/{campaign_id}/export", response={200: dict[str, Any], **ERRORS})
def export_campaign(request: ApiRequest, campaign_id: str) -> HttpResponseBase:
    """The campaign as one file, holding only what the caller may read."""
    return campaign_file(seat_or_404(request.auth, campaign_id))


@router.post("/campaigns/import", response={201: schemas.CampaignOut, **ERRORS}, openapi_extra=_TAKES_A_FILE)
def import_a_campaign(request: ApiRequest) -> Status[schemas.CampaignOut]:
    """From a GM's campaign file. The caller takes that GM's seat."""
    gm = cast(Seat, _import(request, CAMPAIGN))
    return Status(201, campaigns.get_campaign(request, gm.campaign_id))


@router.post(
    "/campaigns/{campaign_id}/cases/import",
    response={201: Imported, **ERRORS},
    openapi_extra={"requestBody": _A_ZIP},
)
def import_a_case(request: ApiRequest, campaign_id: str) -> Status[Imported]:
    """From a zip of Markdown notes and pictures, such as an Obsidian vault. Everything arrives secret."""
    gm = gm_seat_or_404(request.auth, campaign_id)
    IMPORTS.count_address(request)
    return Status(201, receive_case(gm, iter(partial(request.read, MB), b"")))


@router.get(
    "/campaigns/{campaign_id}/cases/{case_id}/export",
    response={200: None, **ERRORS},
    openapi_extra={"responses": {200: _A_ZIP}},
)
def export_case(request: ApiRequest, campaign_id: str, case_id: str) -> HttpResponseBase:
    return case_file(gm_seat_or_404(request.auth, campaign_id), case_id)


@router.get("/campaigns/{campaign_id}/claims", response={200: Claims, **ERRORS})
def list_claims(request: ApiRequest, campaign_id: str) -> Claims:
    """The imported seats that still wait for their people."""
    seats = claims.unclaimed(gm_seat_or_404(request.auth, campaign_id).campaign)
    return Claims(
        claims=[
            ClaimOut(
                seat=seat.id,
                name=seat.name,
                claim=seat.claim_key,
                link=reverse("claim", args=[seat.claim_key]),
            )
            for seat in seats
        ]
    )


@router.post("/claims/{claim}", response={200: schemas.Seated, **ERRORS})
def claim_seat(request: ApiRequest, claim: str) -> schemas.Seated:
    rates.CREATIONS.count(request.auth.id)
    seat = claims.claim(claim, request.auth)
    return schemas.Seated(campaign=seat.campaign_id, seat=seat.id)


@router.get("/characters/{character_id}/export", response={200: dict[str, Any], **ERRORS})
def export_character(request: ApiRequest, character_id: str) -> HttpResponseBase:
    return character_file(request.auth, sheet_or_404(request.auth, character_id))


@router.post(
    "/characters/import", response={201: schemas.CharacterOut, **ERRORS}, openapi_extra=_TAKES_A_FILE
)
def import_a_character(request: ApiRequest) -> Status[schemas.CharacterOut]:
    character = _import(request, CHARACTER)
    return Status(201, characters.get_character(request, character.id))
