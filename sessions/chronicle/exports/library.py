"""The reader's library, at the end of an exported chronicle."""

from base64 import b64encode
from collections.abc import Iterator
from functools import partial

from django.template.loader import render_to_string

from sessions.chronicle.exports.prose import plain, quoted, shaped
from sessions.chronicle.known import KnownLibrary
from sessions.library import images, wikilinks
from sessions.library.circles import GMS, Circle
from sessions.models import Prop

ROOM_FOR_PICTURES = 20 * images.MEGABYTE


class Pictures:
    """Addresses that hold the pictures themselves, for as long as the file has room."""

    def __init__(self, library: KnownLibrary) -> None:
        self._viewer, self._room = library.viewer, ROOM_FOR_PICTURES

    def __call__(self, image_id: str) -> str:
        image = images.visible(self._viewer).filter(id=image_id, size__lte=self._room).first()
        if image is None:
            return ""
        self._room -= image.size
        return f"data:{image.content_type};base64,{b64encode(image.content).decode()}"


def _remark(prop: Prop) -> str:
    circle = Circle.of(prop)
    secrecy = "private" if prop.author_id else "GM only" if circle == GMS else "not known to all"
    remarks = [
        f"{prop.filled} of {prop.segments}" if prop.segments else "",
        "done" if prop.done else "",
        f"by {prop.author.name}" if prop.author else "",
        "" if circle.everyone else secrecy,
    ]
    return ", ".join(filter(None, remarks))


def as_html(library: KnownLibrary, pictures: Pictures) -> Iterator[str]:
    shelves = library.shelves()
    if shelves:
        yield '<header id="library" class="recap-heading exported"><h1>The library</h1></header>'
    for heading, titles in shelves.items():
        yield f"<h2>{heading}</h2>"
        for prop in library.props(titles):
            side = partial(library.html, prop, "#prop-{}".format, pictures)
            context = {
                "id": prop.id,
                "name": prop.title,
                "remark": _remark(prop),
                "cover": prop.image_id and pictures(prop.image_id),
                "text": side(),
                "gm_text": prop.gm_text and side(gm_side=True),
            }
            yield render_to_string("log/parts/prop.html", context)


def as_markdown(library: KnownLibrary) -> Iterator[str]:
    shelves = library.shelves()
    if shelves:
        yield "\n## The library\n"
    for heading, titles in shelves.items():
        yield f"\n### {heading}\n"
        for prop in library.props(titles):
            remark, gm_side = _remark(prop), prop.gm_text if library.viewer.is_gm else ""
            blocks = [
                f"#### {plain(prop.title)}",
                remark and f"*{plain(remark)}*",
                prop.text and quoted(shaped(wikilinks.as_words(prop.text))),
                gm_side and f"**GM only:**\n{quoted(shaped(wikilinks.as_words(gm_side)))}",
            ]
            yield "".join(f"\n{block}\n" for block in blocks if block)
