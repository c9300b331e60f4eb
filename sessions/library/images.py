"""Keeping a campaign's images, and serving each only to those who see a prop that bears it."""

from contextlib import suppress
from functools import partial
from typing import IO

from django.db.models import Count, Q, QuerySet, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from characters.plumbing import heavy, rates
from rules import Refusal
from sessions.commands.answers import TooLarge
from sessions.commands.seat_lock import holding_seat
from sessions.commands.table import Archived
from sessions.journal.audiences import Viewer
from sessions.library import pictures, shown
from sessions.models import Campaign, Illustration, Image, Seat

MEGABYTE = 1024 * 1024
LARGEST_UPLOAD = 10 * MEGABYTE
STORAGE = 300 * MEGABYTE
MOST_IMAGES = 5000
UPLOADS = rates.Rate("images", 30, 60)


def read(upload: IO[bytes] | HttpRequest, sender_id: str, queue: str, square: int = 0) -> pictures.Picture:
    UPLOADS.count(sender_id)
    content = upload.read(LARGEST_UPLOAD + 1)
    if len(content) > LARGEST_UPLOAD:
        raise TooLarge(LARGEST_UPLOAD)
    return _redrawn(queue, content, square)


def store(gm: Seat, upload: IO[bytes] | HttpRequest) -> Image:
    """Until a prop bears it, an image is the GMs' alone, and gives way when room runs out."""
    picture = read(upload, gm.id, gm.campaign_id)
    size = len(picture.content)
    with holding_seat(gm, gm=True) as held:
        campaign = held.campaign
        if campaign.archived:
            raise Archived
        if not _has_room(campaign, size):
            campaign.images.unused().delete()
        if not _has_room(campaign, size):
            raise Refusal(
                f"A campaign holds {STORAGE // MEGABYTE} MB of images, and this one would not fit. "
                "Delete a prop that has one, or take its image off.",
                field="image",
            )
        return campaign.images.create(size=size, **vars(picture))


def _redrawn(queue: str, content: bytes, square: int = 0) -> pictures.Picture:
    """Some encodings must be read whole. Those wait until they can have all the memory that there is for jobs."""
    for megabytes in (heavy.MEGABYTES // 2, heavy.MEGABYTES):
        with suppress(heavy.TooHeavy):
            return heavy.run(
                partial(pictures.redraw, content, square),
                queue,
                megabytes=megabytes,
                seconds=60,
                with_django=False,
            )
    raise Refusal(
        f"That image takes more than {heavy.MEGABYTES} MB of memory, or a minute, to read. "
        "Scale it down, or save it as a PNG that is not interlaced or a JPEG that is not progressive.",
        field="image",
    )


def _has_room(campaign: Campaign, size: int) -> bool:
    held = campaign.images.aggregate(size=Sum("size", default=0), count=Count("id"))
    return bool(held["size"] + size <= STORAGE and held["count"] < MOST_IMAGES)


def visible(viewer: Viewer) -> QuerySet[Image]:
    images = Image.objects.filter(campaign_id=viewer.campaign_id).defer("content")
    if viewer.is_gm:
        return images
    known = shown.visible(viewer)
    in_texts = Illustration.objects.filter(shown.sides(viewer), prop__in=known)
    return images.filter(Q(id__in=known.values("image")) | Q(id__in=in_texts.values("image")))


def serve(request: HttpRequest, viewer: Viewer, image_id: str) -> HttpResponse:
    image = visible(viewer).filter(id=image_id).first() if image_id.isalnum() else None
    if image is None:
        raise Http404
    # Browsers keep the bytes but ask each time, so hiding a prop takes its image back too.
    etag = f'"{image.id}"'
    response = get_conditional_response(request, etag) or HttpResponse(image.content, image.content_type)
    response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
    return response
