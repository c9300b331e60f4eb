"""The chronicle as one page that needs no server: its styles, type, icons and charts are all inside."""

import re
from base64 import b64encode
from collections.abc import Iterator

from django.conf import settings
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.safestring import SafeString

from sessions.chronicle.chronicle import Chronicle
from sessions.chronicle.drawing import draw_recap
from sessions.chronicle.exports import library
from sessions.chronicle.exports.stretches import entries_in, stretches
from sessions.table_page.entry_html import render_entries

_STYLES = ("fonts", "base", "controls", "pages", "log", "chronicle", "recap")
_ICONS = "vendor/lucide/icons.svg"
_TERM = re.compile(r'<button type="button" class="term" data-opens="([^"]+)">([^<]*)</button>')
"""The page has no script to open a term's explanation, so it links to it."""


def write(chronicle: Chronicle) -> Iterator[str]:
    sprite = f'<use href="{static(_ICONS)}#'
    for part in _parts(chronicle):
        yield _TERM.sub(r'<a href="#\1">\2</a>', part.replace(sprite, '<use href="#'))


def _parts(chronicle: Chronicle) -> Iterator[str]:
    shared = {"title": chronicle.campaign.title, "game": chronicle.games[0], "games": chronicle.games}
    inside = {"styles": _styles(chronicle), "icons": SafeString(_static(_ICONS).decode())}
    contents = {"sessions": chronicle.evenings, "has_library": bool(chronicle.library.titles)}
    yield render_to_string("log/export/opening.html", shared | inside | contents)
    pictures = library.Pictures(chronicle.library)
    for session, span in stretches(chronicle):
        if session:
            drawn = draw_recap(chronicle, session.id, embedded=pictures)
            recap = render_to_string("log/export/session.html", {"session": session, "recap": drawn})
            yield recap.replace('<li id="entry-', '<li id="starred-')  # Each is in the log below, too.
        summary = "The whole log" if session else "Outside any session"
        opening, closing = (
            f'<details class="card whole-log"><summary>{summary}</summary><ol class="entries">',
            "",
        )
        for entries in entries_in(chronicle, span):
            yield opening + "".join(render_entries(entries).values())
            opening, closing = "", "</ol></details>"
        yield closing
    yield from library.as_html(chronicle.library, pictures)
    yield render_to_string("log/export/closing.html", shared)


def _static(path: str) -> bytes:
    return (settings.BASE_DIR / "static" / path).read_bytes()


def _styles(chronicle: Chronicle) -> SafeString:
    paths = [
        *(f"css/{name}.css" for name in _STYLES),
        *(f"games/{game.slug}.css" for game in chronicle.games),
    ]
    css = "".join(_static(path).decode() for path in paths)
    return SafeString(re.sub(r'url\("\.\./(.+?\.woff2)"\)', _embedded_font, css))


def _embedded_font(url: re.Match[str]) -> str:
    return f'url("data:font/woff2;base64,{b64encode(_static(url[1])).decode()}")'
