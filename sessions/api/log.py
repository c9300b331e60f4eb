from django.http import Http404, HttpRequest, StreamingHttpResponse
from ninja import Router, Status

from characters.plumbing.addresses import shared_link
from rules.refusals import read
from sessions.api.base import ApiRequest, Authorised, BearerToken
from sessions.api.openapi import ERRORS
from sessions.campaigns.access import gm_seat_or_404, seat_or_404
from sessions.chronicle import browsing, exports, schemas, shares
from sessions.chronicle.chronicle import Chronicle, NotInChronicle
from sessions.chronicle.pacing import apart_from_play
from sessions.models import Seat, Share

router = Router(tags=["Chronicle"])

_QUERY = [
    {"in": "query", "name": name, "schema": schema}
    for name, schema in browsing.Query.model_json_schema()["properties"].items()
]


def _chronicle(request: ApiRequest, campaign_id: str) -> Chronicle:
    return Chronicle.at(seat_or_404(request.auth, campaign_id))


@router.get(
    "/campaigns/{campaign_id}/chronicle",
    response={200: schemas.FoundOut, **ERRORS},
    openapi_extra={"parameters": _QUERY},
)
def browse(request: ApiRequest, campaign_id: str) -> schemas.FoundOut:
    found = browsing.find(_chronicle(request, campaign_id), read(browsing.Query, request.GET.dict()))
    return schemas.FoundOut(entries=found.entries, next=found.next)


@router.get("/campaigns/{campaign_id}/sessions", response={200: schemas.SessionsOut, **ERRORS})
def list_sessions(request: ApiRequest, campaign_id: str) -> schemas.SessionsOut:
    chronicle = _chronicle(request, campaign_id)
    sessions = [schemas.SessionOut.of(session) for session in chronicle.sessions]
    return schemas.SessionsOut(sessions=sessions, next=chronicle.campaign.upcoming)


@router.get("/campaigns/{campaign_id}/sessions/{session_id}", response={200: schemas.RecapOut, **ERRORS})
def get_recap(request: ApiRequest, campaign_id: str, session_id: str) -> schemas.RecapOut:
    chronicle = _chronicle(request, campaign_id)
    try:
        return apart_from_play(schemas.recap_out, chronicle, session_id)
    except NotInChronicle:
        raise Http404 from None


@router.get("/campaigns/{campaign_id}/replays/{part_id}", response={200: schemas.MomentOut, **ERRORS})
def get_moment(request: ApiRequest, campaign_id: str, part_id: str) -> schemas.MomentOut:
    """Of a session or a chapter, as it stood at `?moment=`, from 1."""
    number = read(schemas.MomentWanted, request.GET.dict()).moment
    try:
        return apart_from_play(schemas.moment_out, _chronicle(request, campaign_id), part_id, number)
    except NotInChronicle:
        raise Http404 from None


@router.get("/campaigns/{campaign_id}/export/{name}", response={200: None, **ERRORS})
def export_log(request: ApiRequest, campaign_id: str, name: str) -> StreamingHttpResponse:
    """As a file: `markdown`, `html`, or `rolls` in CSV."""
    if name not in exports.FORMATS:
        raise Http404
    return exports.download(_chronicle(request, campaign_id), name)


def _shown(request: HttpRequest, share: Share) -> schemas.ShareOut:
    url = shared_link(request, share.get_absolute_url()).url
    return schemas.ShareOut(
        id=share.id, kind=share.kind, session=share.session or None, library=share.library, url=url
    )


@router.get("/campaigns/{campaign_id}/shares", response={200: schemas.SharesOut, **ERRORS})
def list_shares(request: ApiRequest, campaign_id: str) -> schemas.SharesOut:
    made = seat_or_404(request.auth, campaign_id).campaign.shares.order_by("created_at")
    return schemas.SharesOut(shares=[_shown(request, share) for share in made])


@router.post(
    "/campaigns/{campaign_id}/shares",
    response={201: schemas.ShareOut, **ERRORS},
    auth=BearerToken(gm_seat_or_404),
)
def create_share(
    request: Authorised[Seat], campaign_id: str, new: schemas.NewShare
) -> Status[schemas.ShareOut]:
    made = shares.share(request.auth, new.kind, new.session or "", library=new.library)
    return Status(201, _shown(request, made))


@router.delete("/campaigns/{campaign_id}/shares/{share_id}", response={200: schemas.SharesOut, **ERRORS})
def revoke_share(request: ApiRequest, campaign_id: str, share_id: str) -> schemas.SharesOut:
    """Answers with the links that are left."""
    shares.revoke(gm_seat_or_404(request.auth, campaign_id), share_id)
    return list_shares(request, campaign_id)
