"""What a running server tells whoever started it."""

import sys
from contextlib import suppress
from io import StringIO

import segno
from django.core.management.color import supports_color
from django.utils.termcolors import colorize


def is_watched() -> bool:
    """Whether the output goes to a person. A file or a pipe is somebody's log."""
    return sys.stdout.isatty()


def say(*lines: str) -> None:
    with suppress(OSError):  # The terminal has been closed.
        print("\n".join(lines), flush=True)


def qr_code(url: str) -> list[str]:
    """No lines, if the output has no block characters."""
    drawing = StringIO()
    segno.make(url, error="m").terminal(drawing, border=2, compact=True)
    try:
        drawing.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return []
    lines = drawing.getvalue().splitlines()
    # The blocks are the light squares, so a light theme would show its negative.
    return [colorize(line, fg="white", bg="black") for line in lines] if supports_color() else lines
