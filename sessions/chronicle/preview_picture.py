"""The picture that a chat shows beside a shared link."""

from collections.abc import Sequence
from io import BytesIO
from itertools import cycle

from django.conf import settings
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 1200, 630
_MARGIN, _PLOT_TOP, _PLOT_BOTTOM = 64, 250, 520
_GROUND, _RULE, _INK, _FAINT = "#12100c", "#2a241a", "#efe5d0", "#ac9f85"
_LINES = ("#ffb340", "#77d99a", "#63d8e6", "#ff8573", "#c3a9ff", "#efe5d0")
_HEARTBEAT = (4, 4, 4, 4, 4, 4, 4, 5, 4, 4, 2, 11, 0, 4, 4, 6, 4, 4, 4, 4, 4, 4, 4, 4)
_SHARPNESS = 2  # Pillow smooths no lines, so they are drawn large and scaled down.


def preview_picture(title: str, game_title: str, caption: str, traces: Sequence[Sequence[int]]) -> bytes:
    plot = Image.new("RGB", (WIDTH * _SHARPNESS, HEIGHT * _SHARPNESS), _GROUND)
    _draw_traces(ImageDraw.Draw(plot), [trace for trace in traces if len(trace) > 1] or [_HEARTBEAT])
    picture = plot.reduce(_SHARPNESS)
    pen, label = ImageDraw.Draw(picture), _font("mono", 28)
    pen.text((_MARGIN, 56), f"PULSETABLE · {game_title.upper()}", _LINES[0], label)
    pen.text((_MARGIN, HEIGHT - 76), caption, _FAINT, label)
    # The typeface has Latin letters alone. The chat prints the title too, in any script.
    if all(ord(letter) < 0x100 or letter in "‘’“”–—…" for letter in title):
        large = _font("sans", 72)
        while large.getlength(title) > WIDTH - 2 * _MARGIN:
            title = title.rstrip("…")[:-1].rstrip() + "…"
        pen.text((_MARGIN, 104), title, _INK, large)
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _font(family: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(
        settings.BASE_DIR / f"static/vendor/plex/ibm-plex-{family}-latin-600-normal.woff2", size
    )


def _draw_traces(pen: ImageDraw.ImageDraw, traces: Sequence[Sequence[int]]) -> None:
    for x in range(_MARGIN, WIDTH, 67):
        pen.line([_SHARPNESS * each for each in (x, _PLOT_TOP - 16, x, _PLOT_BOTTOM + 16)], _RULE, _SHARPNESS)
    low, high = min(map(min, traces)), max(map(max, traces))
    across, up = (
        (WIDTH - 2 * _MARGIN) / (max(map(len, traces)) - 1),
        (_PLOT_BOTTOM - _PLOT_TOP) / (high - low or 1),
    )
    for trace, colour in zip(traces, cycle(_LINES)):
        points = [
            (_SHARPNESS * (_MARGIN + step * across), _SHARPNESS * (_PLOT_BOTTOM - (value - low) * up))
            for step, value in enumerate(trace)
        ]
        pen.line(points, colour, 6 * _SHARPNESS, joint="curve")
        pen.circle(points[-1], 11 * _SHARPNESS, colour)
