"""The GM's page for one prop. Its form is posted whole, since its texts can outweigh a socket's command."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from characters.accounts.signing_in import visitor
from characters.games import game_named
from sessions.campaigns.access import gm_seat_or_404
from sessions.journal.audiences import Viewer
from sessions.library import images, reading, shown
from sessions.library.fields import USUAL_SEGMENTS
from sessions.models import Prop, Seat
from sessions.views.library import opened
from sessions.views.library.edits import DELETED, Edits, Field, GamesFields
from sessions.views.library.shelves import KIND_CHOICES, KINDS, library_page

_OF_EVERY_KIND = {"title", "kind", "case", "text", "gm_text", "image", "aliases"}
_TEXTS = {
    "note": ("Note", "No player sees a note. To show it, change its kind."),
    "table": ("Rows", "One result a line, or paste from a spreadsheet. A first cell such as 1-3 is a range."),
}


@require_http_methods(["GET", "POST"])
@never_cache
def create(request: HttpRequest, campaign_id: str, kind: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    prop = _blank(request, gm, kind)
    edits = Edits(request, _fields(gm, prop))

    def command() -> dict[str, Any]:
        _take_upload(request, gm, edits)
        typed = {name: value for name, value in edits.typed.items() if value or name == "title"}
        return {
            "kind": kind,
            "revealed": "revealed" in request.POST,
            **_command(gm, prop, typed, edits.typed),
        }

    if request.method == "POST" and (made := edits.create(gm, "prop.create", command)):
        return redirect("edit-prop", campaign_id, made["prop"])
    return _page(request, gm, prop, edits)


@require_http_methods(["GET", "POST"])
@never_cache
def edit(request: HttpRequest, campaign_id: str, prop_id: str) -> HttpResponse:
    gm = gm_seat_or_404(visitor(request), campaign_id)
    prop = shown.find(Viewer.at(gm), prop_id)
    if prop is None and request.method == "POST":
        prop = _blank(request, gm, request.POST.get("kind", ""))
        edits = Edits(request, _fields(gm, prop))
        edits.refusal = DELETED
        return _page(request, gm, prop, edits)
    if prop is None or prop.author_id:
        return redirect("read-prop", campaign_id, prop_id)
    edits = Edits(request, _fields(gm, prop))

    def command() -> dict[str, Any]:
        _take_upload(request, gm, edits)
        changes = _command(gm, prop, edits.changed, edits.merged)
        return {"prop": prop.id, "based_on": shown.revisions(prop), **changes}

    if request.method == "POST" and edits.save(gm, "prop.edit", command):
        return redirect("edit-prop", campaign_id, prop.id)
    return _page(request, gm, prop, edits)


def _blank(request: HttpRequest, gm: Seat, kind: str) -> Prop:
    if kind not in KINDS:
        raise Http404
    case = shown.find_case(Viewer.at(gm), request.POST.get("case") or request.GET.get("case", ""))
    return Prop(kind=kind, case=case, segments=USUAL_SEGMENTS)


def _details(gm: Seat, prop: Prop) -> GamesFields:
    return GamesFields("details", game_named(gm.campaign.game).prop_fields.get(prop.kind))


def _fields(gm: Seat, prop: Prop) -> list[Field]:
    label, hint = _TEXTS.get(prop.kind, ("Players' side", ""))
    cases = [("", "No case: the campaign's"), *((case.id, case.title) for case in shown.cases(Viewer.at(gm)))]
    fields = [
        Field("title", "Name" if prop.kind == "card" else "Title", prop.title),
        Field("text", label, prop.text, "text", hint=hint),
        Field("gm_text", "GM's side, never revealed", prop.gm_text, "text"),
    ]
    if prop.kind == "clock":
        fields.append(Field("segments", "Segments", str(prop.segments), "number"))
    if prop.kind == "clue" and (grades := game_named(gm.campaign.game).clue_grades):
        choices = [("", "Say when it is found"), *((grade, grade.capitalize()) for grade in grades)]
        fields.append(Field("grade", "Grade", prop.grade, "choice", choices))
    return [
        *fields,
        *_details(gm, prop).fields(prop.details),
        Field("kind", "Kind", prop.kind, "choice", KIND_CHOICES),
        Field("case", "Case", prop.case_id or "", "choice", cases),
        Field("aliases", "Other names to link by", "\n".join(prop.aliases), "lines", hint="One a line."),
        Field("image", "Portrait" if prop.kind == "card" else "Cover", prop.image_id or "", "image"),
    ]


def _command(gm: Seat, prop: Prop, given: dict[str, str], whole: dict[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = {name: value for name, value in given.items() if "." not in name}
    fields |= {name: None for name in ("case", "image") if fields.get(name) == ""}
    if fields.get("kind", prop.kind) != prop.kind:
        return {name: value for name, value in fields.items() if name in _OF_EVERY_KIND}
    if any("." in name for name in given):
        fields["details"] = _details(gm, prop).read(whole)
    return fields


def _take_upload(request: HttpRequest, gm: Seat, edits: Edits) -> None:
    """The page sends a cover as soon as it is chosen. One that didn't get through comes with the form."""
    if upload := request.FILES.get("file"):
        edits.fields["image"] = replace(edits.fields["image"], value=images.store(gm, upload).id)


def _page(request: HttpRequest, gm: Seat, prop: Prop, edits: Edits) -> HttpResponse:
    viewer, image = Viewer.at(gm), edits.fields["image"]
    if image.value and not (image.value.isalnum() and gm.campaign.images.filter(id=image.value).exists()):
        edits.fields["image"] = replace(image, value="")
    context: dict[str, Any] = {"edits": edits, "kind": prop.kind, "kind_name": KINDS[prop.kind][0]}
    if not prop._state.adding:
        context |= {"prop": reading.view_of(viewer, prop), "extra": prop.extra.items()}
        context |= opened.connections(viewer, prop)
    return library_page(request, gm, prop.case, "editor", context)
