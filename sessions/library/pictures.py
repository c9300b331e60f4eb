"""Redrawing an upload, so that nothing but its pixels is ever served."""

import warnings
from dataclasses import dataclass
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from rules import Refusal

MOST_PIXELS = 52_000_000  # A "50 megapixel" phone takes a little more.
LONGEST_SIDE = 2560
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_TOO_MANY_PIXELS = f"That image has more than {MOST_PIXELS // 10**6} million pixels. Scale it down first."

warnings.simplefilter("error", Image.DecompressionBombWarning)


@dataclass(frozen=True)
class Picture:
    content: bytes
    width: int
    height: int
    content_type: str = "image/webp"


def redraw(upload: bytes) -> Picture:
    try:
        with Image.open(BytesIO(upload), formats=_FORMATS) as original:
            if original.width * original.height > MOST_PIXELS:
                raise Refusal(_TOO_MANY_PIXELS, field="image")
            original.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
            picture = _in_full_colour(original)
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            picture = ImageOps.exif_transpose(picture)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(_TOO_MANY_PIXELS, field="image") from None
    except UnidentifiedImageError:
        raise Refusal("That file is not a JPEG, PNG, WebP or GIF image.", field="image") from None
    except (OSError, SyntaxError, ValueError):  # Pillow's readers report damage in all three ways.
        raise Refusal("That image is damaged or incomplete. Save it again.", field="image") from None
    picture.info.clear()
    content = BytesIO()
    picture.save(content, "WEBP", quality=85, method=2)
    return Picture(content.getvalue(), picture.width, picture.height)


def _in_full_colour(picture: Image.Image) -> Image.Image:
    if picture.mode == "I;16":  # Converting would clip these greys to white.
        picture = picture.point(lambda grey: grey / 257)
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)
