"""A seat's own notes, private or shared with the party."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from sessions.campaigns.access import viewing_seat_or_404
from sessions.journal.audiences import Viewer
from sessions.library import reading, shown
from sessions.models import Seat
from sessions.views.library import opened
from sessions.views.library.edits import DELETED, Edits, Field
from sessions.views.library.shelves import library_page

_READERS = (("", "Only me"), ("yes", "The whole table"))


def _writer(request: HttpRequest, campaign_id: str) -> Seat:
    seat = viewing_seat_or_404(request, campaign_id)
    if not seat.plays:
        raise PermissionDenied("A spectator keeps no notes.")
    return seat


def _fields(title: str = "", text: str = "", *, shared: bool = False) -> list[Field]:
    return [
        Field("title", "Title", title),
        Field("text", "Note", text, "text"),
        Field("shared", "Who reads it", "yes" if shared else "", "choice", _READERS),
    ]


def _command(typed: dict[str, str]) -> dict[str, Any]:
    return {name: bool(value) if name == "shared" else value for name, value in typed.items()}


@require_http_methods(["GET", "POST"])
@never_cache
def create(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seat = _writer(request, campaign_id)
    about = shown.find(Viewer.at(seat), request.GET.get("about", ""))
    edits = Edits(request, _fields(text=f"[[{about.title}]] " if about else ""))
    if request.method == "POST" and (
        made := edits.create(seat, "note.create", lambda: _command(edits.typed))
    ):
        return redirect("edit-note", campaign_id, made["prop"])
    return library_page(request, seat, None, "note", {"edits": edits})


@require_http_methods(["GET", "POST"])
@never_cache
def edit(request: HttpRequest, campaign_id: str, note_id: str) -> HttpResponse:
    seat = _writer(request, campaign_id)
    viewer = Viewer.at(seat)
    note = shown.find(viewer, note_id)
    if note is None or note.author_id != seat.id:
        if request.method == "GET":
            return redirect("read-prop", campaign_id, note_id)
        edits = Edits(request, _fields())
        edits.refusal = DELETED
        return library_page(request, seat, None, "note", {"edits": edits})
    view = reading.view_of(viewer, note)
    edits = Edits(request, _fields(note.title, note.text, shared=view.audience == "table"))
    read = {"prop": note.id, "based_on": shown.revisions(note)}
    if request.method == "POST" and edits.save(seat, "note.edit", lambda: read | _command(edits.changed)):
        return redirect("edit-note", campaign_id, note.id)
    context = {"edits": edits, "prop": view, **opened.connections(viewer, note)}
    return library_page(request, seat, None, "note", context)
