"""Redrawing an upload, so that nothing but its pixels is ever served."""

import logging
import re
from dataclasses import dataclass

from rules import Refusal

MOST_PIXELS = 120_000_000  # A "108 megapixel" phone takes a little more than it says.
LONGEST_SIDE = 2560
# libvips reads many more formats, and those readers are not for strangers' files.
_JPEG_PNG_GIF_OR_WEBP = re.compile(rb"\xff\xd8|\x89PNG\r\n\x1a\n|GIF8|RIFF....WEBPVP", re.DOTALL)


@dataclass(frozen=True)
class Picture:
    content: bytes
    width: int
    height: int
    content_type: str = "image/webp"


def redraw(upload: bytes, square: int = 0) -> Picture:
    """libvips scales as it reads, so most images are never in memory at their full size. A `square` is cut from the middle."""
    import pyvips  # Only a heavy job pays for loading it.

    if not _JPEG_PNG_GIF_OR_WEBP.match(upload):
        raise Refusal("That file is not a JPEG, PNG, WebP or GIF image.", field="image")
    logging.getLogger("pyvips").setLevel(logging.CRITICAL)  # An upload's flaws are not the host's concern.
    pyvips.cache_set_max(0)
    pyvips.concurrency_set(1)
    try:
        original = pyvips.Image.new_from_buffer(upload, "", access="sequential", fail_on="truncated")
        if original.width * original.height > MOST_PIXELS:
            raise Refusal(
                f"That image has more than {MOST_PIXELS // 10**6} million pixels. Scale it down first.",
                field="image",
            )
        if original.interpretation == "cmyk" and "icc-profile-data" not in original.get_fields():
            # With no profile, libvips would guess at a printing press and dull the colours.
            light = original[:3].invert() * original[3].invert() / 255
            picture = (
                light.cast("uchar").copy(interpretation="srgb").thumbnail_image(LONGEST_SIDE, size="down")
            )
        else:
            picture = pyvips.Image.thumbnail_buffer(
                upload, LONGEST_SIDE, size="down", option_string="fail_on=truncated"
            )
        if square:
            picture = picture.thumbnail_image(square, height=square, crop="centre")
        content = picture.webpsave_buffer(Q=85, effort=2, keep="none")
    except pyvips.Error:
        raise Refusal("That image is damaged or incomplete. Save it again.", field="image") from None
    return Picture(content, picture.width, picture.height)
