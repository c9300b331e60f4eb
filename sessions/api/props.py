"""Reading props, uploading their images, and the safety tools, which are not commands."""

from django.http import Http404, HttpResponse
from ninja import Router, Status
from pydantic import BaseModel, Field

from sessions.api.base import ApiRequest, Authorised, BearerToken
from sessions.api.openapi import ERRORS
from sessions.campaigns.access import gm_seat_or_404, seat_or_404
from sessions.journal.audiences import Viewer
from sessions.library import images, reading, safety, shown
from sessions.library.reading import GmPropView, OwnNoteView, PropView
from sessions.library.shown import PropLine
from sessions.models import Seat

router = Router(tags=["Props and safety tools"])

_AN_IMAGE = {"content": {"image/*": {"schema": {"type": "string", "format": "binary"}}}}


class Props(BaseModel):
    props: list[PropLine]


class ImageOut(BaseModel):
    id: str
    width: int
    height: int
    size: int


class Safety(BaseModel):
    paused: bool
    boundaries: list[safety.BoundaryView] = Field(description="Lines and veils. Spectators get none.")


@router.get("/campaigns/{campaign_id}/props", response={200: Props, **ERRORS})
def list_props(request: ApiRequest, campaign_id: str) -> Props:
    return Props(props=shown.lines(Viewer.at(seat_or_404(request.auth, campaign_id))))


@router.post(
    "/campaigns/{campaign_id}/props/images",
    response={201: ImageOut, **ERRORS},
    openapi_extra={"requestBody": _AN_IMAGE},
)
def upload_image(request: ApiRequest, campaign_id: str) -> Status[ImageOut]:
    image = images.store(gm_seat_or_404(request.auth, campaign_id), request)
    return Status(201, ImageOut.model_validate(image, from_attributes=True))


@router.get(
    "/campaigns/{campaign_id}/props/images/{image_id}",
    response={200: None, **ERRORS},
    openapi_extra={"responses": {200: _AN_IMAGE}},
)
def get_image(request: ApiRequest, campaign_id: str, image_id: str) -> HttpResponse:
    return images.serve(request, Viewer.at(seat_or_404(request.auth, campaign_id)), image_id)


@router.get(
    "/campaigns/{campaign_id}/props/{prop_id}", response={200: GmPropView | OwnNoteView | PropView, **ERRORS}
)
def get_prop(request: ApiRequest, campaign_id: str, prop_id: str) -> PropView:
    seat = seat_or_404(request.auth, campaign_id)
    prop = shown.find(Viewer.at(seat), prop_id)
    if prop is None:
        raise Http404
    return reading.view_of(Viewer.at(seat), prop)


def _safety(seat: Seat) -> Safety:
    seat.campaign.refresh_from_db(fields=["paused"])
    return Safety(
        paused=seat.campaign.paused, boundaries=safety.boundaries(seat.campaign_id) if seat.plays else []
    )


@router.get("/campaigns/{campaign_id}/safety", response={200: Safety, **ERRORS})
def get_safety(request: ApiRequest, campaign_id: str) -> Safety:
    return _safety(seat_or_404(request.auth, campaign_id))


@router.post("/campaigns/{campaign_id}/safety/pause", response={200: Safety, **ERRORS})
def pause(request: ApiRequest, campaign_id: str) -> Safety:
    seat = seat_or_404(request.auth, campaign_id)
    safety.pause(seat)
    return _safety(seat)


@router.post("/campaigns/{campaign_id}/safety/resume", response={200: Safety, **ERRORS})
def resume(request: ApiRequest, campaign_id: str) -> Safety:
    seat = seat_or_404(request.auth, campaign_id)
    safety.resume(seat)
    return _safety(seat)


@router.post(
    "/campaigns/{campaign_id}/safety/boundaries",
    response={200: Safety, **ERRORS},
    auth=BearerToken(seat_or_404),
)
def add_boundary(request: Authorised[Seat], campaign_id: str, new: safety.NewBoundary) -> Safety:
    safety.add_boundary(request.auth, new)
    return _safety(request.auth)


@router.delete("/campaigns/{campaign_id}/safety/boundaries/{boundary_id}", response={200: Safety, **ERRORS})
def remove_boundary(request: ApiRequest, campaign_id: str, boundary_id: str) -> Safety:
    seat = seat_or_404(request.auth, campaign_id)
    safety.remove_boundary(seat, boundary_id)
    return _safety(seat)
