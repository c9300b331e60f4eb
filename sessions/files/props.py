"""A file's props and images, held to the same rules as those made at the table."""

from base64 import b64decode
from io import BytesIO

import PIL.Image

from rules import Refusal
from rules.refusals import read
from sessions.files.records import ImageRecord, PropRecord
from sessions.files.renaming import NewIds
from sessions.library.actions import Create
from sessions.library.circles import EVERYONE, GMS, Circle
from sessions.library.images import MEGABYTE, STORAGE
from sessions.library.pictures import LONGEST_SIDE
from sessions.models import Image, Prop

_CHUNKS_OF_PIXELS = ([b"VP8 "], [b"VP8L"], [b"VP8X", b"ALPH", b"VP8 "])


def prop_row(record: PropRecord, ids: NewIds) -> Prop:
    """Unsaved, and in no campaign yet."""
    fields = record.model_dump(include={"kind", "title", "text", "gm_text"})
    new = read(Create, fields | {"segments": record.segments or None})
    if bool(record.segments) != (new.kind == Prop.Kind.CLOCK) or record.filled > record.segments:
        raise Refusal("Only a clock has segments, and it can't have more filled than it has.")
    seats = frozenset(ids[key] for key in record.readers if key in ids)
    circle = EVERYONE if "table" in record.readers else Circle(seats=seats)
    if new.kind == Prop.Kind.NOTE and circle != GMS:
        raise Refusal("A note is for GMs alone.")
    return Prop(
        **new.model_dump(mode="json", include=set(fields)),
        id=ids[record.id],
        readers=circle.readers,
        laid_for=circle.readers if circle != GMS or new.kind == Prop.Kind.CLOCK else "",
        image_id=ids.throughout(record.image),
        segments=record.segments,
        filled=record.filled,
    )


def check_storage(size: int) -> None:
    if size > STORAGE:
        raise Refusal(f"A campaign holds {STORAGE // MEGABYTE} MB of images.")


def image_row(record: ImageRecord) -> Image:
    """Redrawing it as an upload is would blur it at every move, so it must already be what redrawing makes."""
    try:
        content = b64decode(record.base64, validate=True)
        if not _holds_only_pixels(content):
            raise Refusal("It is not a plain WebP image.")
        with PIL.Image.open(BytesIO(content), formats=["WEBP"]) as picture:
            if max(picture.size) > LONGEST_SIDE:
                raise Refusal(f"An image is limited to {LONGEST_SIDE:,} pixels a side.")
            picture.load()
    except (OSError, ValueError, PIL.Image.DecompressionBombError, PIL.Image.DecompressionBombWarning):
        raise Refusal("It can't be read as an image.") from None
    width, height = picture.size
    return Image(
        content_type=record.content_type, width=width, height=height, size=len(content), content=content
    )


def _holds_only_pixels(webp: bytes) -> bool:
    """No metadata, no animation, and nothing after its end."""
    chunks: list[bytes] = []
    at = 12
    while at < len(webp) and len(chunks) < 4:
        chunks.append(webp[at : at + 4])
        size = int.from_bytes(webp[at + 4 : at + 8], "little")
        at += 8 + size + size % 2
    return at == len(webp) and chunks in _CHUNKS_OF_PIXELS
