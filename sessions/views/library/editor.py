"""The GM's form for one prop. It is posted whole, since its image and texts can outweigh a socket's command."""

from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from characters.accounts.signing_in import visitor
from characters.plumbing import rates
from characters.sheets.notes import NoteConflict
from rules import Refusal
from rules.refusals import read
from sessions.campaigns.access import gm_seat_or_404
from sessions.commands.submit import CommandConflict, submit
from sessions.journal import feed
from sessions.journal.audiences import Viewer
from sessions.library import images, shown
from sessions.library.actions import Create, Edit
from sessions.library.fields import MOST_SEGMENTS, USUAL_SEGMENTS
from sessions.models import Prop, Seat

_TEXT_LABELS = {"note": "Note, for GMs alone", "card": "Public side", "handout": "Text"}


@require_http_methods(["GET", "POST"])
@never_cache
def create(request: HttpRequest, campaign_id: str, kind: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    if kind not in Prop.Kind.values:
        raise Http404
    if request.method == "GET":
        return _form(request, gm, kind, {"segments": USUAL_SEGMENTS})
    typed = _typed(request)
    try:
        typed |= _upload(request, gm)
        fields = {"action": Create.action, "kind": kind, "revealed": "revealed" in request.POST}
        command = submit(campaign_id, gm.id, {"id": request.POST.get("command"), **fields, **typed})
    except CommandConflict:
        problem = Refusal("An earlier version of this was saved after all. Save again to keep both.")
        return _form(request, gm, kind, typed, refusal=problem)
    except Refusal as refusal:
        return _form(request, gm, kind, typed, refusal=refusal)
    return redirect("prop", campaign_id, feed.of_command(Viewer.at(gm), command)[0].facts["prop"])


@require_http_methods(["GET", "POST"])
@never_cache
def edit(request: HttpRequest, campaign_id: str, prop_id: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    prop = shown.find(Viewer.at(gm), prop_id)
    if request.method == "GET":
        if prop is None:
            return redirect("prop", campaign_id, prop_id)
        return _form(request, gm, prop.kind, _values(prop), prop=prop.id, based_on=shown.revisions(prop))
    typed = _typed(request)
    if prop is None:
        return _offer_as_new(request, gm, typed)
    based_on = {field: request.POST.get(f"based_on.{field}", "") for field in shown.EDITABLE}
    fields = {"prop": prop.id, "based_on": based_on}
    try:
        typed |= _upload(request, gm)
        submit(campaign_id, gm.id, {"id": uuid4(), "action": Edit.action, **fields, **typed})
    except NoteConflict:
        prop = shown.find(Viewer.at(gm), prop_id) or prop
        theirs = {field: _values(prop)[field] or "" for field in read(Edit, fields | typed).clashes(prop)}
        # Their version is on show now, so the next save may replace it.
        based_on |= {field: shown.revision_of(value) for field, value in theirs.items()}
        return _form(request, gm, prop.kind, typed, theirs=theirs, **fields)
    except Refusal as refusal:
        return _form(request, gm, prop.kind, typed, refusal=refusal, **fields)
    return redirect("prop", campaign_id, prop.id)


def _offer_as_new(request: HttpRequest, gm: Seat, typed: Mapping[str, Any]) -> HttpResponse:
    kind = request.POST.get("kind", "")
    if kind not in Prop.Kind.values:
        raise Http404
    problem = Refusal("This was deleted while you were editing it. Save to keep your version as a new one.")
    return _form(request, gm, kind, {**typed, "image": None}, refusal=problem)


def _values(prop: Prop) -> dict[str, Any]:
    return {field: prop.serializable_value(field) for field in shown.EDITABLE}


def _typed(request: HttpRequest) -> dict[str, Any]:
    typed: dict[str, Any] = {field: request.POST[field] for field in shown.EDITABLE if field in request.POST}
    return typed | {"image": None if "no_image" in request.POST else typed.get("image") or None}


def _upload(request: HttpRequest, gm: Seat) -> dict[str, str]:
    rates.COMMANDS.count(gm.id)
    upload = request.FILES.get("file")
    return {"image": images.store(gm, upload).id} if upload else {}


def _form(request: HttpRequest, gm: Seat, kind: str, values: Mapping[str, Any], **more: Any) -> HttpResponse:
    image = values.get("image") or ""
    has_image = image.isalnum() and gm.campaign.images.filter(id=image).exists()
    context = {
        "campaign_id": gm.campaign_id,
        "kind": kind,
        "text_label": _TEXT_LABELS.get(kind, "Description"),
        "values": {**values, "image": image if has_image else None},
        "command_id": uuid4(),
        "most_segments": MOST_SEGMENTS,
        "largest_upload": images.LARGEST_UPLOAD,
    }
    return render(request, "props/editor.html", context | more)
